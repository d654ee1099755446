/** @jsxRuntime automatic */
import { RATINGS } from '@foreshore/shared/severity';
import { SEVERITY_COLOURS } from '@foreshore/shared/severity-colours';
import { Text, View } from '@react-pdf/renderer';
import type { ReactNode } from 'react';
import type { TrendMonth } from '../reports/index.ts';
import { Letter } from './grade.tsx';
import { count, named } from './parts.tsx';
import { MUTED, RULE, styles } from './style.ts';

const HEIGHT = 70;

/** What is only informational is left out. */
const SHOWN = RATINGS.filter((rating) => rating !== 'info');

const openIn = ({ counts }: TrendMonth): number => SHOWN.reduce((sum, rating) => sum + (counts?.[rating] ?? 0), 0);

const COLUMN = {
  height: HEIGHT + 12,
  width: '100%',
  justifyContent: 'flex-end',
  alignItems: 'center',
  borderBottomWidth: 0.75,
  borderBottomColor: RULE,
} as const;

/** Open issues at the end of each month, by severity, with that month's grade. */
export function Trend({ months }: { months: TrendMonth[] }): ReactNode {
  const most = Math.max(1, ...months.map(openIn));
  return (
    <>
      <View style={{ flexDirection: 'row' }}>
        {months.map((month) => (
          <View key={month.date} style={{ flex: 1, alignItems: 'center', gap: 3 }}>
            <View style={COLUMN}>
              <Text style={{ fontSize: 7.5, marginBottom: 2 }}>{month.counts ? count(openIn(month)) : '–'}</Text>
              {SHOWN.filter((rating) => month.counts?.[rating]).map((rating) => (
                <View
                  key={rating}
                  style={{
                    width: 22,
                    height: (HEIGHT * (month.counts?.[rating] ?? 0)) / most,
                    backgroundColor: SEVERITY_COLOURS.light[rating].chart,
                  }}
                />
              ))}
            </View>
            <Text style={{ fontSize: 7.5, color: MUTED }}>
              {new Date(month.date).toLocaleDateString('en', { month: 'short', timeZone: 'UTC' })}
            </Text>
            {month.grade && <Letter grade={month.grade} size={13} />}
          </View>
        ))}
      </View>
      <View style={[styles.row, { gap: 4, marginTop: 7, fontSize: 7.5, color: MUTED }]}>
        {SHOWN.map((rating) => (
          <View key={rating} style={[styles.row, { gap: 3, marginRight: 5 }]}>
            <View style={{ width: 6, height: 6, backgroundColor: SEVERITY_COLOURS.light[rating].chart }} />
            <Text>{named(rating)}</Text>
          </View>
        ))}
        <Text style={[styles.fill, { textAlign: 'right' }]}>
          Open issues of these severities, and the grade, at each month's end. A dash means no record.
        </Text>
      </View>
    </>
  );
}
