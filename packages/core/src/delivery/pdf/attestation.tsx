/** @jsxRuntime automatic */
import { dayName, monthName } from '@foreshore/shared/periods';
import { COMMON_PORTS, PORT_COUNT } from '@foreshore/shared/ports';
import { GAP_CAUSES } from '@foreshore/shared/schemas/coverage';
import { RECORD_MONTHS, type ScanRecordView } from '@foreshore/shared/schemas/reports';
import { plural, truncate } from '@foreshore/shared/text';
import { days } from '@foreshore/shared/time';
import { Text, View } from '@react-pdf/renderer';
import type { ReactNode } from 'react';
import { type AttestationContent, LONGEST_PAUSE_DAYS, type Shown, verdictOf } from '../reports/index.ts';
import { Comment, Masthead, Verdict } from './masthead.tsx';
import { type Column, count, Figures, Heading, Host, Note, Table, timeOf } from './parts.tsx';
import { styles } from './style.ts';
import { Mono } from './text.tsx';

type Props = { content: AttestationContent };
type RowOf<Part extends 'series' | 'pauses' | 'hosts'> = AttestationContent[Part]['shown'][number];

const PROOFS: Record<string, string> = {
  dns: 'Ownership proved by a DNS record',
  file: 'Ownership proved by a file on its site',
  location: "A private network, which an admin assigned to the customer's own agent",
  email: 'Ownership proved by a work email address',
  credentials: "Ownership proved by the cloud account's credentials",
};

const portsOf = (portCount: number): string =>
  portCount === PORT_COUNT ? `All ${count(portCount)}` : count(portCount);

function authorityOf({
  method,
  verifiedAt,
  approvedBy,
  authorisedBy,
  contractReference,
}: ScanRecordView['authorisation']): string {
  const proof = approvedBy ? `Approved by ${approvedBy}` : PROOFS[method ?? ''];
  const lines = [
    authorisedBy && `Authorised by ${authorisedBy}`,
    contractReference && `Contract ${contractReference}`,
    verifiedAt && `${proof ?? 'Verified'} on ${dayName(verifiedAt)}`,
  ];
  return lines.filter(Boolean).join('\n') || 'Not on record';
}

const sourceOf = ({ locations, sourceAddresses, isInside }: RowOf<'series'>): string =>
  [
    sourceAddresses.join(', ') || 'Address not on record',
    (locations.join(', ') || 'The server') + (isInside ? ", inside the customer's network" : ''),
  ].join('\n');

/** A table that says when it is not the whole list. */
function Listing<Row>({ columns, list }: { columns: Column<Row>[]; list: Shown<Row> }): ReactNode {
  return (
    <>
      {list.total > list.shown.length && (
        <Note>{`The first ${count(list.shown.length)} of ${count(list.total)}. The report's CSV files hold every scan and every host.`}</Note>
      )}
      <Table columns={columns} rows={list.shown} />
    </>
  );
}

const ROOT = { header: 'Root asset', width: 128, cell: ({ root }: { root: string }) => <Mono>{root}</Mono> };

const SERIES_COLUMNS: Column<RowOf<'series'>>[] = [
  ROOT,
  {
    header: 'Completed scans',
    width: 76,
    cell: (row) => `${count(row.completed)}\nFirst ${dayName(row.firstScanAt)}\nLast ${dayName(row.lastScanAt)}`,
  },
  { header: 'TCP ports', width: 42, cell: ({ portCounts }) => portCounts.map(portsOf).join('\n') },
  { header: 'From', width: 80, cell: sourceOf },
  { header: 'On whose authority', cell: ({ authorisation }) => authorityOf(authorisation) },
];

const MONTH_COLUMNS: Column<AttestationContent['months'][number]>[] = [
  { header: 'Month', cell: ({ date }) => monthName(date) },
  { header: 'Completed scans', width: 90, cell: ({ completed }) => count(completed) },
  { header: 'Root assets', width: 90, cell: ({ roots }) => count(roots) },
  { header: 'Hosts, at most', width: 90, cell: ({ hosts }) => (hosts === null ? 'Not on record' : count(hosts)) },
];

const daysIn = ({ from, to }: RowOf<'pauses'>): number =>
  Math.floor((new Date(to).getTime() - new Date(from).getTime()) / days(1));

const PAUSE_COLUMNS: Column<RowOf<'pauses'>>[] = [
  { ...ROOT, width: undefined },
  { header: 'From', width: 90, cell: ({ from }) => timeOf(from) },
  { header: 'To', width: 90, cell: ({ to }) => timeOf(to) },
  { header: 'Days', width: 90, cell: (pause) => count(daysIn(pause)) },
];

const HOST = { header: 'Host', width: 160, cell: (row: RowOf<'hosts'>) => <Host {...row} value={row.host} /> };
const IN_FULL = {
  header: 'Scans in full',
  width: 56,
  cell: ({ scansInFull, scans }: RowOf<'hosts'>) => `${count(scansInFull)} of ${count(scans)}`,
};

const GAP_COLUMNS: Column<RowOf<'hosts'>>[] = [
  HOST,
  IN_FULL,
  {
    header: 'Why not, the last time',
    cell: ({ gap }) => gap?.cause && `${GAP_CAUSES[gap.cause].label}. ${truncate(gap.reason ?? '', 220)}`,
  },
];

const HOST_COLUMNS: Column<RowOf<'hosts'>>[] = [
  HOST,
  IN_FULL,
  { header: 'Last scan', width: 76, cell: ({ lastScanAt }) => timeOf(lastScanAt) },
  { header: 'Ports then open on the address', cell: ({ openPorts }) => truncate(openPorts.join(', '), 200) },
];

function resultOf({ state, problem, hosts, hostsChecked }: ScanRecordView): string {
  if (state === 'cancelled') return 'Cancelled';
  if (state === 'failed') return `Failed. ${truncate(problem ?? '', 160)}`;
  return hosts === null ? 'Completed' : `Completed: ${count(hostsChecked ?? 0)} of ${plural(hosts, 'host')} in full`;
}

const SCAN_COLUMNS: Column<ScanRecordView>[] = [
  { header: 'Ended', width: 76, cell: ({ endedAt }) => timeOf(endedAt) },
  ROOT,
  { header: 'TCP ports', width: 42, cell: ({ portCount }) => portsOf(portCount) },
  { header: 'From', width: 80, cell: ({ sourceAddresses }) => sourceAddresses.join(', ') || 'Not on record' },
  { header: 'Result', cell: resultOf },
];

function Unscanned({ content: { unscanned } }: Props): ReactNode {
  const roots = unscanned.shown.map(({ root }) => root).join(', ');
  const more =
    unscanned.total > unscanned.shown.length ? `, and ${count(unscanned.total - unscanned.shown.length)} more` : '';
  return (
    <>
      <Heading>Gaps: root assets with no completed scan</Heading>
      {roots ? <Text style={styles.prose}>{roots + more}</Text> : <Note>None.</Note>}
    </>
  );
}

function Gaps({ content: { pauses, hosts, totals } }: Props): ReactNode {
  return (
    <>
      <Heading>{`Gaps: more than ${LONGEST_PAUSE_DAYS} days without a completed scan`}</Heading>
      <Listing columns={PAUSE_COLUMNS} list={pauses} />
      <Heading>Gaps: hosts that were not checked in full every time</Heading>
      {totals.withoutHosts > 0 && (
        <Note>{`The hosts of ${plural(totals.withoutHosts, 'scan')} are not on record, because an earlier version made them.`}</Note>
      )}
      <Listing columns={GAP_COLUMNS} list={{ shown: hosts.shown.filter(({ gap }) => gap), total: hosts.withGaps }} />
    </>
  );
}

function Completed({ content }: Props): ReactNode {
  const { series, months, hosts } = content;
  return (
    <>
      <Heading>What was scanned, from where, and on whose authority</Heading>
      <Listing columns={SERIES_COLUMNS} list={series} />
      <Heading>Month by month</Heading>
      <Table columns={MONTH_COLUMNS} rows={months} />
      <Unscanned content={content} />
      <Gaps content={content} />
      <Heading>Hosts that were checked in full every time</Heading>
      <Listing
        columns={HOST_COLUMNS}
        list={{ shown: hosts.shown.filter(({ gap }) => !gap), total: hosts.total - hosts.withGaps }}
      />
    </>
  );
}

/** Such as `20-23, 25`. */
function rangesOf(ports: ReadonlySet<number>): string {
  const firsts = [...ports].filter((port) => !ports.has(port - 1)).toSorted((one, other) => one - other);
  const ranges = firsts.map((first) => {
    let last = first;
    while (ports.has(last + 1)) last++;
    return last > first ? `${first}-${last}` : String(first);
  });
  return ranges.join(', ');
}

const Method = (): ReactNode => (
  <View wrap={false}>
    <Heading>What a scan covers</Heading>
    <Note>
      {`A scan looks up a root asset's names, tries the ports of the customer's own addresses, and checks each service that answers. A site at a CDN or another third party is checked on ports 80 and 443 only. Retests and the background sweep of all ports are not scans, and are not listed. Checks only read: this is not a penetration test, and it does not say that the hosts are secure. Records are kept for ${RECORD_MONTHS} months, also for root assets that have been removed.`}
    </Note>
    <Note>{`A usual scan tries every port already known to be open, and in this version these ${count(COMMON_PORTS.size)} TCP ports:`}</Note>
    <Text style={[styles.muted, { fontSize: 6.5, lineHeight: 1.4 }]}>{rangesOf(COMMON_PORTS)}</Text>
  </View>
);

function scopeOf({ period: { from, to }, recordsFrom }: AttestationContent): string {
  const cut = recordsFrom ? ` Records from before ${dayName(recordsFrom)} are no longer kept.` : '';
  return `Covers the scans that ended from ${timeOf(from)} up to ${timeOf(to)}. All times are UTC.${cut}`;
}

/** For an auditor or an insurer. It tells of the scans, and not of what they found wrong. */
export function Attestation({ content }: Props): ReactNode {
  const { totals, hosts, unscanned, scans } = content;
  return (
    <>
      <Masthead content={content} scope={scopeOf(content)} />
      <Verdict>{verdictOf(content)}</Verdict>
      <Figures
        items={[
          ['Scans completed', count(totals.completed)],
          ['Failed or cancelled', count(totals.unfinished)],
          ['Root assets scanned', count(totals.roots)],
          ['Hosts', count(hosts.total)],
          ['Hosts with gaps', count(hosts.withGaps)],
        ]}
      />
      <Comment content={content} />
      {totals.completed > 0 ? <Completed content={content} /> : unscanned.total > 0 && <Unscanned content={content} />}
      <Heading>The scans, newest first</Heading>
      <Listing columns={SCAN_COLUMNS} list={scans} />
      <Method />
    </>
  );
}
