import { isNothingChecked } from '@foreshore/shared/schemas/coverage';
import { ISSUE_STATUSES } from '@foreshore/shared/schemas/issues';
import type { PeriodFigures as Period } from '@foreshore/shared/schemas/reports';
import { RATINGS } from '@foreshore/shared/severity';
import { plural, truncate } from '@foreshore/shared/text';
import { Text, View } from '@react-pdf/renderer';
import type { ReactNode } from 'react';
/** @jsxRuntime automatic */
import { type ReportContent, verdictOf } from '../reports/index.ts';
import { GradeBlock } from './grade.tsx';
import { Comment, Masthead, Verdict } from './masthead.tsx';
import { Bars, Chip, count, Figures, Heading, named } from './parts.tsx';
import { styles } from './style.ts';

const ROOTS_NAMED = 6;

export function scopeOf({ type, roots, groups, deleted, filter, isNarrowed, assets }: ReportContent): string {
  const more = roots.length > ROOTS_NAMED ? ` and ${count(roots.length - ROOTS_NAMED)} more` : '';
  const ofRoots = `${roots.slice(0, ROOTS_NAMED).join(', ') || 'no root asset'}${more}`;
  const ofGroups = `the ${groups.length === 1 ? 'group' : 'groups'} ${truncate(groups.join(', '), 200)}`;
  const covered = groups.length > 0 ? ofGroups + (filter.rootAssetID ? `, within ${ofRoots}` : '') : ofRoots;
  const statuses = filter.status?.map((status) => ISSUE_STATUSES[status].toLowerCase()).join(', ');
  return [
    `Covers ${covered}.`,
    deleted.length > 0 && `Its filter also names ${deleted.join(' and ')}, since deleted.`,
    type !== 'asset_inventory' && `Issues: ${statuses}.${isNarrowed ? " The report's filter leaves others out." : ''}`,
    assets.inactive > 0 && `It leaves out ${plural(assets.inactive, 'asset')} not seen in the last 7 days.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function onTime({ due = 0, fixedOnTime = 0 }: Period): string {
  return due === 0 ? '–' : `${Math.floor((100 * fixedOnTime) / due)}%`;
}

const PERIOD_FIGURES: [string, (figures: Period) => string][] = [
  ['Fixed on time', onTime],
  ['Fixed', ({ fixed }) => count(fixed)],
  ['Opened', ({ opened }) => count(opened)],
  ['Came back', ({ reopened = 0 }) => count(reopened)],
  ['Overdue at end', ({ overdue }) => count(overdue)],
  ['Days to fix', ({ daysToFix }) => daysToFix?.toFixed(1) ?? '–'],
];

export function PeriodFigures({ content }: { content: ReportContent }): ReactNode {
  const { period } = content.output.all_vuln_stats;
  if (!period) return null;
  const { label, current, previous } = period;
  const { due = 0, fixedOnTime = 0 } = current;
  return (
    <View wrap={false}>
      <Heading>{`${label}, against the period before`}</Heading>
      <Figures items={PERIOD_FIGURES.map(([name, of]) => [name, of(current), `Before: ${of(previous)}`])} />
      <Text style={[styles.muted, { fontSize: 7.5, marginTop: 5 }]}>
        {`On time: ${count(fixedOnTime)} of the ${plural(due, 'issue')} with a due date that were fixed or fell due in the period. Days to fix is the median.`}
      </Text>
    </View>
  );
}

/** The first page of the full report. */
export function Summary({ content }: { content: ReportContent }): ReactNode {
  const { total, kev, overdue, notRechecked, byRating, byGroup } = content.output.all_vuln_stats;
  const { hosts } = content.coverage;
  const isUnknown = total === 0 && (!content.coverage.checkedAt || isNothingChecked(hosts));
  const figure = (label: string, value: number): [string, string] => [label, isUnknown ? '–' : count(value)];
  const ofOpenIssues = [figure('Overdue', overdue), figure('Not rechecked', notRechecked)];
  return (
    <>
      <Masthead content={content} scope={scopeOf(content)} />
      <GradeBlock content={content} />
      <Verdict>{verdictOf(content)}</Verdict>
      <Figures
        items={[
          figure('Issues', total),
          figure('Critical', byRating.critical),
          figure('Known exploited', kev),
          ...(content.filter.status?.includes('open') ? ofOpenIssues : []),
          ['Hosts checked', count(hosts.checked), `of ${count(hosts.total)}`],
        ]}
      />
      {!isUnknown && (
        <View style={{ flexDirection: 'row', gap: 22 }}>
          <View style={{ flex: 2 }}>
            <Heading>By severity</Heading>
            <Bars
              labelWidth={38}
              rows={RATINGS.map((rating) => ({ label: named(rating), counts: { [rating]: byRating[rating] } }))}
            />
          </View>
          <View style={{ flex: 3 }}>
            <Heading>By kind of check</Heading>
            <Bars labelWidth={108} rows={byGroup.map(({ name, counts }) => ({ label: name, counts }))} />
          </View>
        </View>
      )}
      <PeriodFigures content={content} />
      {content.actions.length > 0 && <Heading>Do these first</Heading>}
      {content.actions.slice(0, 3).map(({ id, title, severity, kevCount }) => (
        <View key={id} style={[styles.row, styles.ruled]} wrap={false}>
          <Chip tone={severity.rating} score={severity.score} />
          <Text style={styles.fill}>{truncate(title, 180)}</Text>
          {kevCount > 0 && <Chip tone="kev" />}
        </View>
      ))}
      <Comment content={content} />
    </>
  );
}
