/** @jsxRuntime automatic */
import { GAP_CAUSES } from '@foreshore/shared/schemas/coverage';
import { ratingOf } from '@foreshore/shared/severity';
import { plural, truncate } from '@foreshore/shared/text';
import { Text, View } from '@react-pdf/renderer';
import type { ReactNode } from 'react';
import { type BoardFigures, type ReportContent, verdictOf } from '../reports/index.ts';
import { GradeBlock, GradeScale } from './grade.tsx';
import { Comment, Masthead, Verdict } from './masthead.tsx';
import { Chip, type Column, count, Figures, Heading, Note, Table } from './parts.tsx';
import { styles } from './style.ts';
import { PeriodFigures, scopeOf } from './summary.tsx';
import { Trend } from './trend.tsx';

type Props = { content: ReportContent; board: BoardFigures };

const NAMED_HOSTS = 3;

const someOf = (names: string[], hasMore = names.length > NAMED_HOSTS): string =>
  truncate(names.slice(0, NAMED_HOSTS).join(', '), 200) + (hasMore ? ' and others' : '');

function Risks({ board: { risks } }: Props): ReactNode {
  if (risks.length === 0) return null;
  return (
    <>
      <Heading>{risks.length === 1 ? 'The main risk' : 'The main risks'}</Heading>
      {risks.map(({ heading, effect, solution, rating, issuesCount, overdueCount, hostnames }, index) => (
        <View key={heading} style={[styles.ruled, { paddingVertical: 8, gap: 3 }]} wrap={false}>
          <View style={styles.row}>
            <Text style={[styles.strong, styles.fill, { fontSize: 10 }]}>{`${index + 1}. ${heading}`}</Text>
            <Chip tone={rating} />
          </View>
          <Text style={styles.prose}>{effect}</Text>
          <Text style={styles.prose}>
            <Text style={styles.strong}>What ends it: </Text>
            {solution}
          </Text>
          <Text style={[styles.muted, { fontSize: 8 }]}>
            {`${plural(issuesCount, 'issue')}${overdueCount > 0 ? ` (${count(overdueCount)} overdue)` : ''}, on ${someOf(hostnames)}`}
          </Text>
        </View>
      ))}
    </>
  );
}

function Surface({ board: { surface } }: Props): ReactNode {
  const figure = (label: string, of: (counts: typeof surface.now) => number): [string, string, string?] => [
    label,
    count(of(surface.now)),
    surface.before ? `Before the period: ${count(of(surface.before))}` : undefined,
  ];
  return (
    <View wrap={false}>
      <Heading>What the internet can see today</Heading>
      <Figures
        items={[
          figure('Names', ({ domain }) => domain),
          figure('Addresses', ({ ipv4, ipv6 }) => ipv4 + ipv6),
          figure('Open services', ({ port }) => port),
          figure('Certificates', ({ ssl }) => ssl),
        ]}
      />
    </View>
  );
}

const FIX_COLUMNS: Column<BoardFigures['fixes'][number]>[] = [
  { header: 'Severity', width: 58, cell: ({ score }) => <Chip tone={ratingOf(score)} /> },
  { header: 'What was wrong', cell: ({ name }) => truncate(name, 110) },
  { header: 'Where', width: 180, cell: ({ hostnames, assetsCount }) => someOf(hostnames, assetsCount > NAMED_HOSTS) },
  { header: 'Issues', width: 30, cell: ({ issuesCount }) => count(issuesCount) },
];

function Fixes({ content, board: { fixes } }: Props): ReactNode {
  const all = content.output.all_vuln_stats.period?.current.fixed ?? 0;
  const listed = fixes.reduce((sum, { issuesCount }) => sum + issuesCount, 0);
  return (
    <View wrap={false}>
      <Heading>What was fixed</Heading>
      {listed < all && <Note>{`The most severe ${count(listed)} of the ${plural(all, 'issue')}.`}</Note>}
      {fixes.length > 0 ? <Table columns={FIX_COLUMNS} rows={fixes} /> : <Note>Nothing was fixed in this period.</Note>}
    </View>
  );
}

const GAP_COLUMNS: Column<ReportContent['coverage']['hosts']['gaps'][number]>[] = [
  { header: 'Why', width: 110, cell: ({ cause }) => GAP_CAUSES[cause].label },
  { header: 'Which', cell: ({ examples }) => someOf(examples.map(({ value }) => value)) },
  { header: 'Hosts', width: 30, cell: (gap) => count(gap.count) },
];

function NotChecked({ content: { coverage } }: Props): ReactNode {
  const { hosts, sources } = coverage;
  const namesOf = new Map(coverage.gaps.map(({ id, hostnames }) => [id, hostnames]));
  const gaps = hosts.gaps.map((gap) => ({
    ...gap,
    examples: gap.examples.map((host) => {
      const [name = host.value] = namesOf.get(host.id) ?? [];
      return { ...host, value: name === host.value ? name : `${name} (${host.value})` };
    }),
  }));
  return (
    <View wrap={false}>
      <Heading>What could not be checked</Heading>
      <Note>
        {`Checked in full: ${count(hosts.checked)} of ${plural(hosts.total, 'host')}.`}
        {gaps.length > 0 && ' The state of the others is not fully known, and is not counted as good.'}
        {sources.failed.length > 0 && ' Some names may be missing, because a source of names could not be asked.'}
      </Note>
      {gaps.length > 0 && <Table columns={GAP_COLUMNS} rows={gaps} />}
    </View>
  );
}

/** For readers who do not run the systems. It names no CVE, and uses an address only for what has no name. */
export function Board(props: Props): ReactNode {
  const { content, board } = props;
  return (
    <>
      <Masthead content={content} scope={scopeOf(content)} />
      <GradeBlock content={content} />
      <Verdict>{verdictOf(content)}</Verdict>
      <Comment content={content} />
      <Risks {...props} />
      <GradeScale />
      {board.trend.length > 0 && (
        <View wrap={false}>
          <Heading>The last twelve months</Heading>
          <Trend months={board.trend} />
        </View>
      )}
      <Surface {...props} />
      <PeriodFigures content={content} />
      <Fixes {...props} />
      <NotChecked {...props} />
    </>
  );
}
