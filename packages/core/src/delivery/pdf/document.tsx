import { Link, Text, View } from '@react-pdf/renderer';
import type { ReactNode } from 'react';
/** @jsxRuntime automatic */
import type { ReportContent, RunContent } from '../reports/index.ts';
import { Attestation } from './attestation.tsx';
import { Board } from './board.tsx';
import { Findings } from './findings.tsx';
import { Comment, Masthead, Sheet } from './masthead.tsx';
import { Coverage, FixFirst, Inventory, TopIssues } from './sections.tsx';
import { INK, styles } from './style.ts';
import { scopeOf, Summary } from './summary.tsx';
import { renderPdf } from './text.tsx';

type Props = { content: ReportContent };

const CHAPTERS = [
  { title: 'What to fix first', Body: FixFirst, isOfOpenIssues: true },
  { title: 'The most severe and the most recent issues', Body: TopIssues },
  { title: 'Checks and coverage', Body: Coverage },
  { title: 'Findings', Body: Findings },
];

/** Pages are laid out twice. The first time tells each chapter where it starts, and the second fills in the contents. */
function FullReport({ content, starts }: Props & { starts: Map<string, number> }): ReactNode {
  const chapters = CHAPTERS.filter(({ isOfOpenIssues }) => !isOfOpenIssues || content.filter.status?.includes('open'));
  const contents = (
    <View style={{ marginBottom: 26 }}>
      <Text style={styles.title}>Contents</Text>
      {['Summary', ...chapters.map(({ title }) => title)].map((title) => (
        <View key={title} style={[styles.row, styles.ruled]}>
          <Link src={`#${title}`} style={[styles.fill, { color: INK, textDecoration: 'none' }]}>
            {title}
          </Link>
          <Text style={{ width: 24, textAlign: 'right' }} render={() => starts.get(title) ?? 1} />
        </View>
      ))}
    </View>
  );
  return (
    <>
      <Sheet content={content}>
        <View id="Summary" />
        <Summary content={content} />
      </Sheet>
      {chapters.map(({ title, Body }, index) => (
        <Sheet key={title} content={content}>
          {index === 0 && contents}
          <Text id={title} style={styles.title} render={({ pageNumber }) => starts.set(title, pageNumber) && title} />
          <Body content={content} />
        </Sheet>
      ))}
    </>
  );
}

function bodyOf(content: RunContent): ReactNode {
  if (content.type === 'attestation') return <Attestation content={content} />;
  if (content.board) return <Board content={content} board={content.board} />;
  return (
    <>
      <Masthead content={content} scope={scopeOf(content)} />
      <View style={{ marginBottom: content.comment ? 14 : 0 }}>
        <Comment content={content} />
      </View>
      <Inventory content={content} />
    </>
  );
}

export const renderReport = (content: RunContent): Promise<Buffer> =>
  renderPdf(
    content.name,
    content,
    content.type === 'all_vuln' ? (
      <FullReport content={content} starts={new Map()} />
    ) : (
      <Sheet content={content}>{bodyOf(content)}</Sheet>
    ),
  );
