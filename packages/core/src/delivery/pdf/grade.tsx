/** @jsxRuntime automatic */
import { GRADE_TONES, STALE_AFTER_DAYS } from '@foreshore/shared/grade';
import { dayName } from '@foreshore/shared/periods';
import type { GradeLetter } from '@foreshore/shared/schemas/grade';
import { plural } from '@foreshore/shared/text';
import { Text, View } from '@react-pdf/renderer';
import type { ReactNode } from 'react';
import type { ReportContent } from '../reports/index.ts';
import { Heading, Note, TONES } from './parts.tsx';
import { styles } from './style.ts';

export function Letter({ grade, size }: { grade: GradeLetter | null; size: number }): ReactNode {
  const { text, fill } = TONES[grade ? GRADE_TONES[grade] : 'info'];
  return (
    <View
      style={{ width: size, height: size, borderRadius: size / 7, justifyContent: 'center', backgroundColor: fill }}
    >
      <Text style={{ color: text, fontSize: size * 0.62, fontWeight: 600, textAlign: 'center' }}>{grade ?? '–'}</Text>
    </View>
  );
}

export function GradeBlock({ content: { output, generatedAt } }: { content: ReportContent }): ReactNode {
  if (!output.all_vuln_stats.grade) return null;
  const { grade, summary, limits, accepted } = output.all_vuln_stats.grade;
  const others = limits.filter((limit) => limit.grade !== grade);
  const remarks = [
    others.length > 0 && `Also holding it down: ${others.map((limit) => `${limit.text} (${limit.grade})`).join('; ')}.`,
    accepted > 0 && `Not counted: ${plural(accepted, 'issue')} whose risk was accepted.`,
  ].filter(Boolean);
  return (
    <View style={[styles.row, { gap: 14, marginBottom: 12, alignItems: 'flex-start' }]} wrap={false}>
      <Letter grade={grade} size={58} />
      <View style={styles.fill}>
        <Text style={[styles.muted, { fontSize: 8 }]}>{`Grade on ${dayName(generatedAt)}, from A to F`}</Text>
        <Text style={{ fontSize: 11, fontWeight: 600, lineHeight: 1.35, marginVertical: 3 }}>{summary}</Text>
        {remarks.length > 0 && <Note>{remarks.join(' ')}</Note>}
      </View>
    </View>
  );
}

const SCALE: [GradeLetter, string][] = [
  ['A', 'Nothing above low severity is open, and at least 95% of the hosts were checked.'],
  ['B', 'A medium issue is open, or less than 95% was checked.'],
  [
    'C',
    `A high issue or an unconfirmed serious one is open, less than 80% was checked, or a scan is over ${STALE_AFTER_DAYS} days old.`,
  ],
  ['D', 'A critical issue is open, or less than half was checked.'],
  ['F', 'A flaw is open that attackers are known to have used against others.'],
];

export const GradeScale = (): ReactNode => (
  <View wrap={false}>
    <Heading>How the grade works</Heading>
    <Note>The worst line that applies is the grade. It is no average, so fixing something never lowers it.</Note>
    {SCALE.map(([grade, text]) => (
      <View key={grade} style={[styles.row, { marginTop: 2 }]}>
        <Letter grade={grade} size={12} />
        <Text style={[styles.fill, styles.muted, { fontSize: 8 }]}>{text}</Text>
      </View>
    ))}
  </View>
);
