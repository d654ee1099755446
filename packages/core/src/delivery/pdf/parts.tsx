/** @jsxRuntime automatic */
import { someNames } from '@foreshore/shared/hostnames';
import { type Rating, RATINGS } from '@foreshore/shared/severity';
import { SEVERITY_COLOURS } from '@foreshore/shared/severity-colours';
import { truncate } from '@foreshore/shared/text';
import { Text, View } from '@react-pdf/renderer';
import type { ReactNode } from 'react';
import { MUTED, RULE, styles, SUBTLE } from './style.ts';
import { Mono } from './text.tsx';

export type Counts = Record<Rating, number>;

export const TONES = {
  ...SEVERITY_COLOURS.light,
  good: { text: '#166534', fill: '#E1F5E7' },
  kev: { text: '#6425B0', fill: '#F2E9FD' },
};

export const count = (value: number): string => value.toLocaleString('en');
export const timeOf = (moment: Date | string): string => new Date(moment).toISOString().slice(0, 16).replace('T', ' ');
export const totalOf = (counts: Counts): number => RATINGS.reduce((sum, rating) => sum + counts[rating], 0);
export const named = (rating: Rating): string => rating.charAt(0).toUpperCase() + rating.slice(1);

export const Heading = ({ children }: { children: ReactNode }): ReactNode => (
  <Text style={styles.heading} minPresenceAhead={50}>
    {children}
  </Text>
);

export const Note = ({ children }: { children: ReactNode }): ReactNode => (
  <Text style={[styles.prose, styles.muted, { marginBottom: 4 }]}>{children}</Text>
);

/** An asset under the names by which people know it. */
export function Host({ value, hostnames }: { value: string; hostnames: string[] }): ReactNode {
  if (hostnames.length === 0 || hostnames.includes(value)) return <Mono>{value}</Mono>;
  return (
    <>
      <Mono>{someNames(hostnames)}</Mono>
      <Mono style={{ color: MUTED, marginTop: 1.5 }}>{truncate(value, 48)}</Mono>
    </>
  );
}

export function Chip({ tone, score }: { tone: Rating | 'kev'; score?: number }): ReactNode {
  const { text, fill } = TONES[tone];
  const label = tone === 'kev' ? 'KEV' : `${named(tone)}${score ? ` ${score.toFixed(1)}` : ''}`;
  return (
    <View style={{ width: tone === 'kev' ? 26 : 58, paddingVertical: 2, borderRadius: 3, backgroundColor: fill }}>
      <Text style={{ color: text, fontSize: 7.5, fontWeight: 600, textAlign: 'center' }}>{label}</Text>
    </View>
  );
}

export function Figures({ items }: { items: [label: string, value: string, remark?: string][] }): ReactNode {
  return (
    <View style={{ flexDirection: 'row', gap: 6 }} wrap={false}>
      {items.map(([label, value, remark]) => (
        <View
          key={label}
          style={{
            flexGrow: 1,
            flexBasis: items.length > 6 ? 'auto' : 0,
            padding: 8,
            borderWidth: 0.75,
            borderColor: RULE,
            borderRadius: 4,
          }}
        >
          <Text style={{ fontSize: 17, fontWeight: 600 }}>{value}</Text>
          <Text style={{ fontSize: 8, marginTop: 2 }}>{label}</Text>
          {remark && <Text style={{ fontSize: 7.5, marginTop: 2, color: MUTED }}>{remark}</Text>}
        </View>
      ))}
    </View>
  );
}

/** One bar for each row, split by severity, all on one scale. */
export function Bars({
  rows,
  labelWidth,
}: {
  rows: { label: string; counts: Partial<Counts> }[];
  labelWidth: number;
}): ReactNode {
  const sums = rows.map(({ counts }) => Object.values(counts).reduce((sum, value) => sum + value, 0));
  const longest = Math.max(1, ...sums);
  return rows.map(({ label, counts }, index) => (
    <View key={label} style={[styles.row, { marginBottom: 4.5 }]} wrap={false}>
      <Text style={{ width: labelWidth, fontSize: 8.5 }}>{label}</Text>
      <View style={{ flex: 1, flexDirection: 'row', height: 8, backgroundColor: SUBTLE }}>
        {RATINGS.map((rating) => (
          <View
            key={rating}
            style={{
              width: `${(100 * (counts[rating] ?? 0)) / longest}%`,
              backgroundColor: SEVERITY_COLOURS.light[rating].chart,
            }}
          />
        ))}
      </View>
      <Text style={{ width: 32, fontSize: 8.5, textAlign: 'right' }}>{count(sums[index] ?? 0)}</Text>
    </View>
  ));
}

export interface Column<Row> {
  header: string;
  width?: number;
  cell: (row: Row) => ReactNode;
}

export function Table<Row>({ columns, rows }: { columns: Column<Row>[]; rows: Row[] }): ReactNode {
  const line = (key: number, contentOf: (column: Column<Row>) => ReactNode): ReactNode => (
    <View key={key} style={[styles.row, styles.ruled]} wrap={false} fixed={key === -1}>
      {columns.map((column) => {
        const content = contentOf(column);
        return (
          <View key={column.header} style={column.width ? { width: column.width } : styles.fill}>
            {typeof content === 'string' ? <Text style={{ fontSize: 8.5 }}>{content}</Text> : content}
          </View>
        );
      })}
    </View>
  );
  if (rows.length === 0) return <Note>None.</Note>;
  return (
    <View>
      {line(-1, ({ header }) => (
        <Text style={{ fontSize: 7.5, color: MUTED }}>{header}</Text>
      ))}
      {rows.map((row, index) => line(index, ({ cell }) => cell(row)))}
    </View>
  );
}
