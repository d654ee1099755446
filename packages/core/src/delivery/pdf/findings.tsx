import { plural, truncate } from '@foreshore/shared/text';
import { Text, View } from '@react-pdf/renderer';
import type { ReactNode } from 'react';
/** @jsxRuntime automatic */
import type { Finding, ReportContent } from '../reports/index.ts';
import { Chip, count, Note } from './parts.tsx';
import { styles } from './style.ts';
import { Mono } from './text.tsx';

const MAX_LINES = 10;

const andMore = (shown: string[], total: number): string =>
  shown.join(', ') + (total > shown.length ? `, and ${count(total - shown.length)} more` : '');

/** Short enough that a finding always fits on one page. */
const excerpt = (text: string, length: number): string =>
  truncate(
    text
      .replaceAll(/[^\P{Cc}\n]/gu, ' ')
      .split('\n')
      .slice(0, MAX_LINES)
      .join('\n'),
    length,
  );

/** Solutions mark what is to be typed with backticks. */
const withCode = (text: string): ReactNode =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 0 ? part : <Mono key={index}>{part}</Mono>));

const Line = ({ label, children }: { label: string; children: ReactNode }): ReactNode => (
  <View style={{ flexDirection: 'row', gap: 8, marginTop: 5 }}>
    <Text style={[styles.muted, { width: 58, fontSize: 8, paddingTop: 1 }]}>{label}</Text>
    <View style={styles.fill}>{children}</View>
  </View>
);

function FindingBlock({ finding, solution }: { finding: Finding; solution?: string }): ReactNode {
  const { product, example, issuesCount, assets, assetsCount, alertIds, alertsCount, hasKev, fixedCount } = finding;
  const isSeveral = product !== null && alertsCount > 1;
  return (
    <View style={[styles.ruled, { paddingVertical: 10 }]} wrap={false}>
      <View style={styles.row}>
        <Chip tone={example.severity.rating} score={example.severity.score} />
        <Text style={[styles.strong, styles.fill, { fontSize: 10 }]}>
          {truncate(isSeveral ? `${product}: ${count(alertsCount)} known vulnerabilities` : example.name, 200)}
        </Text>
        {hasKev && <Chip tone="kev" />}
        <Text style={[styles.muted, { fontSize: 8 }]}>
          {plural(issuesCount, 'issue') + (fixedCount > 0 ? `, ${count(fixedCount)} fixed` : '')}
        </Text>
      </View>
      <Line label={isSeveral ? 'The worst' : 'What it is'}>
        <Text style={styles.prose}>
          {withCode(excerpt(isSeveral ? `${example.alertId}: ${example.description}` : example.description, 600))}
        </Text>
      </Line>
      {isSeveral && (
        <Line label="Includes">
          <Text style={styles.prose}>{andMore(alertIds, alertsCount)}</Text>
        </Line>
      )}
      <Line label="Assets">
        <Mono style={{ paddingTop: 1.5 }}>{andMore(assets, assetsCount)}</Mono>
      </Line>
      <Line label="Evidence">
        <Mono style={{ ...styles.box, padding: 6 }}>{excerpt(example.evidence, 500)}</Mono>
      </Line>
      {fixedCount < issuesCount && (
        <Line label="Solution">
          <Text style={styles.prose}>{withCode(excerpt(solution ?? example.solution, 700))}</Text>
        </Line>
      )}
    </View>
  );
}

export function Findings({ content: { findings, output, actions } }: { content: ReportContent }): ReactNode {
  const { shown, total } = findings;
  const covered = shown.reduce((sum, { issuesCount }) => sum + issuesCount, 0);
  const all = plural(output.all_vuln_stats.total, 'issue');
  const extent =
    shown.length < total
      ? `These are the ${shown.length} most severe of ${count(total)} groups, and hold ${count(covered)} of the ${all}.`
      : `They hold all ${all}.`;
  if (total === 0) return <Note>There are none.</Note>;
  return (
    <>
      <Note>{`Issues are grouped by what fixes them, each with the evidence of its most severe. ${extent} The report's page in the console gives the full list as CSV.`}</Note>
      {shown.map((finding) => (
        <FindingBlock
          key={finding.example.id}
          finding={finding}
          solution={actions.find(({ id }) => id === `upgrade:${finding.product}`)?.solution}
        />
      ))}
    </>
  );
}
