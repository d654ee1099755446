import { hostLabel } from '@foreshore/shared/hostnames';
import { dayName } from '@foreshore/shared/periods';
import { GAP_CAUSES } from '@foreshore/shared/schemas/coverage';
import type { ReportOutput } from '@foreshore/shared/schemas/reports';
import { RATINGS } from '@foreshore/shared/severity';
import { plural, truncate } from '@foreshore/shared/text';
import { Text, View } from '@react-pdf/renderer';
import type { ReactNode } from 'react';
/** @jsxRuntime automatic */
import type { ReportContent } from '../reports/index.ts';
import { Bars, Chip, type Column, count, Figures, Heading, Host, named, Note, Table, totalOf } from './parts.tsx';
import { styles } from './style.ts';

type Props = { content: ReportContent };

const TYPE_NAMES: Record<string, string> = {
  domain: 'Domain',
  ipv4: 'IPv4',
  ipv6: 'IPv6',
  port: 'Port',
  ssl: 'Certificate',
  cidr: 'Range',
  email: 'Email',
  cloud: 'Cloud',
  organization: 'Organisation',
};

export function FixFirst({ content: { actions } }: Props): ReactNode {
  if (actions.length === 0) return <Note>The report holds no open issue.</Note>;
  return actions.map(({ id, rank, title, effect, reasons, severity, kevCount }) => (
    <View key={id} style={[styles.ruled, { flexDirection: 'row', alignItems: 'flex-start', gap: 8 }]} wrap={false}>
      <Text style={[styles.muted, { width: 12 }]}>{rank}</Text>
      <Chip tone={severity.rating} score={severity.score} />
      <View style={styles.fill}>
        <Text style={styles.strong}>{truncate(title, 250)}</Text>
        <Text style={{ fontSize: 8, marginTop: 2, ...styles.muted }}>
          {[effect, ...reasons].map((text) => text.replace(/\.$/, '')).join(' · ')}
        </Text>
      </View>
      {kevCount > 0 && <Chip tone="kev" />}
    </View>
  ));
}

const ISSUE_COLUMNS: Column<ReportOutput['all_vuln_list']['mostSevere'][number]>[] = [
  { header: 'Severity', width: 58, cell: ({ rating, score }) => <Chip tone={rating} score={score} /> },
  { header: 'Issue', cell: ({ name }) => truncate(name, 110) },
  { header: '', width: 26, cell: ({ isKev }) => isKev && <Chip tone="kev" /> },
  { header: 'Asset', width: 130, cell: ({ asset, hostnames }) => <Host value={asset} hostnames={hostnames} /> },
  { header: 'Found', width: 54, cell: ({ createdAt }) => dayName(createdAt) },
];

export const TopIssues = ({ content: { output } }: Props): ReactNode => (
  <>
    <Heading>The ten most severe</Heading>
    <Table columns={ISSUE_COLUMNS} rows={output.all_vuln_list.mostSevere} />
    <Heading>The ten most recent</Heading>
    <Table columns={ISSUE_COLUMNS} rows={output.all_vuln_list.mostRecent} />
  </>
);

const GROUP_COLUMNS: Column<ReportOutput['all_vuln_stats']['byGroup'][number]>[] = [
  { header: 'Group', cell: ({ name }) => name },
  ...RATINGS.map((rating) => ({
    header: named(rating),
    width: 44,
    cell: ({ counts }: { counts: Record<typeof rating, number> }) => count(counts[rating]),
  })),
  { header: 'All', width: 44, cell: ({ counts }) => count(totalOf(counts)) },
];

const GAP_COLUMNS: Column<ReportContent['coverage']['gaps'][number]>[] = [
  { header: 'Host', width: 150, cell: (asset) => <Host {...asset} /> },
  { header: 'Result', width: 90, cell: ({ cause }) => GAP_CAUSES[cause].label },
  { header: 'Why', cell: ({ reason }) => truncate(reason, 260) },
];

export function Coverage({ content: { output, coverage, filter } }: Props): ReactNode {
  const { hosts, sources, gaps } = coverage;
  const worst = filter.status?.includes('open') ? output.all_vuln_stats_target : [];
  const unchecked = hosts.total - hosts.checked;
  return (
    <>
      <Heading>Issues in the six groups of checks</Heading>
      <Table columns={GROUP_COLUMNS} rows={output.all_vuln_stats.byGroup} />
      {worst.length > 0 && <Heading>The assets that are worst off</Heading>}
      <Bars
        labelWidth={230}
        rows={worst.map((target) => ({
          label: truncate(
            hostLabel({ type: 'host', value: truncate(target.asset, 48) }, target.hostnames.slice(0, 1)),
            90,
          ),
          counts: target.counts,
        }))}
      />
      <Heading>What could be checked</Heading>
      <Note>{`The report covers ${plural(hosts.total, 'host')}. What could not be checked is unknown, and is not counted as clean.`}</Note>
      <Figures
        items={[
          ['Checked in full', count(hosts.checked)],
          ['Checked in part', count(hosts.partlyChecked)],
          ['Not checked', count(unchecked - hosts.partlyChecked)],
        ]}
      />
      <View style={{ marginTop: 6 }}>
        {sources.failed.length > 0 && (
          <Note>{`Some names may be missing, because these data sources failed: ${sources.failed.join(', ')}.`}</Note>
        )}
        {unchecked > gaps.length && (
          <Note>{`These are the first ${gaps.length} of the ${count(unchecked)}. The Coverage page in the console lists them all.`}</Note>
        )}
        {gaps.length > 0 && <Table columns={GAP_COLUMNS} rows={gaps} />}
      </View>
    </>
  );
}

const ASSET_COLUMNS: Column<ReportContent['assets']['shown'][number]>[] = [
  { header: 'Asset', cell: (asset) => <Host {...asset} /> },
  { header: 'Type', width: 54, cell: ({ type }) => TYPE_NAMES[type] },
  {
    header: 'Service',
    width: 120,
    cell: ({ metadata }) => [metadata?.port?.product ?? metadata?.port?.service, metadata?.port?.version].join(' '),
  },
  { header: 'Issues', width: 30, cell: ({ issuesCount }) => count(issuesCount) },
  { header: 'Last seen', width: 56, cell: ({ lastSeenAt }) => dayName(lastSeenAt) },
];

export function Inventory({ content: { assets } }: Props): ReactNode {
  const listable = assets.byType.reduce((sum, one) => sum + (one.type === 'ssl' ? 0 : one.count), 0);
  return (
    <>
      <Figures items={assets.byType.map((one) => [TYPE_NAMES[one.type] ?? one.type, count(one.count)])} />
      <Heading>Assets</Heading>
      {listable > assets.shown.length && (
        <Note>{`The first ${count(assets.shown.length)} of ${count(listable)}. The Assets page exports them all as CSV.`}</Note>
      )}
      <Table columns={ASSET_COLUMNS} rows={assets.shown} />
    </>
  );
}
