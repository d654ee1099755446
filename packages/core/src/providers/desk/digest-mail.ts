import type { Runtime } from '@foreshore/runtime';
import { someNames } from '@foreshore/shared/hostnames';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import type { ChangeSummary } from '@foreshore/shared/schemas/changes';
import type { QueueFilter, QueueRow } from '@foreshore/shared/schemas/desk';
import type { Customer } from '@foreshore/shared/schemas/portfolio';
import { plural } from '@foreshore/shared/text';
import { ago, days } from '@foreshore/shared/time';
import { consoleLink, type Mail, type MailBlock, type MailItem } from '../../delivery/mail/index.ts';
import { summariseChanges } from '../../inventory/changes/index.ts';
import { sumOf } from '../../triage/statistics/index.ts';
import { listCustomers } from '../portfolio/overview.ts';
import { listQueueRows } from './queue.ts';

const WEEK = days(7);
const ROWS_EACH = 10;
const CUSTOMERS_EACH = 20;

type LinkTo = (path: string, query?: Record<string, string>) => string;
type Week = Customer & { changes: ChangeSummary };

function section(heading: string, items: MailItem[], total: number): MailBlock[] {
  if (total === 0) return [];
  const more = total > items.length ? [{ note: `and ${(total - items.length).toLocaleString('en')} more` }] : [];
  return [{ heading: `${heading} (${total.toLocaleString('en')})` }, { items }, ...more];
}

const rowItem = (row: QueueRow, linkTo: LinkTo): MailItem => ({
  label: row.tenant.name,
  text: row.title,
  detail: [
    `Severity ${row.severity.rating}`,
    row.effect,
    row.assetsCount > 1 && someNames(row.hostnames),
    row.overdueCount > 0 && 'Overdue',
    row.assignees.map(({ email }) => email).join(', ') || 'Unassigned',
  ]
    .filter(Boolean)
    .join(' · '),
  url: linkTo('/portfolio/queue', { drawer: `action:${row.id}` }),
});

const changesText = ({ issue, asset }: ChangeSummary): string =>
  `${plural(issue.appeared, 'issue')} found, ${issue.gone.toLocaleString('en')} seen to be fixed; ${plural(asset.appeared, 'new asset')}`;

/** Why a quiet week may not be a good one. Undefined if the customer was checked in full. */
function gapOf({ roots, rootsNotScanned, lastScanAt, hosts }: Customer): string | undefined {
  if (roots === 0) return 'It has no root asset';
  if (!lastScanAt || lastScanAt < ago(WEEK)) return 'No scan was completed this week';
  if (rootsNotScanned > 0) return `${plural(rootsNotScanned, 'root asset is', 'root assets are')} not scanned`;
  return hosts.checked < hosts.total
    ? `${plural(hosts.total - hosts.checked, 'host was', 'hosts were')} not checked in full`
    : undefined;
}

function customerSections(weeks: Week[], linkTo: LinkTo): MailBlock[] {
  const changed = weeks
    .filter(({ changes: { issue, asset } }) => issue.appeared + issue.gone + asset.appeared > 0)
    .toSorted((one, other) => other.changes.issue.appeared - one.changes.issue.appeared)
    .map(({ id, name, changes }) => ({
      text: name,
      detail: changesText(changes),
      url: linkTo('/portfolio/changes', { tenantID: id }),
    }));
  const unchecked = weeks
    .toSorted((one, other) => Number(one.lastScanAt) - Number(other.lastScanAt))
    .map((week) => ({ text: week.name, detail: gapOf(week), url: linkTo('/scans/coverage', { tenant: week.id }) }))
    .filter(({ detail }) => detail);
  return [
    ...section('Customers with changes', changed.slice(0, CUSTOMERS_EACH), changed.length),
    ...section('Customers not checked in full', unchecked.slice(0, CUSTOMERS_EACH), unchecked.length),
  ];
}

/** The last seven days at all of a person's tenants, and what is waiting for them. */
export async function digestMail(runtime: Runtime, reader: Identity): Promise<Mail> {
  const linkTo: LinkTo = (path, query) => consoleLink(runtime.settings, path, query);
  const customers = await listCustomers(runtime, reader, { page: 1, size: reader.tenants.length, orderBy: 'name' });
  const weeks: Week[] = [];
  for (const customer of customers.data) {
    const changes = await runtime.database.inTenant(customer.id, (db) => summariseChanges(db, { start: ago(WEEK) }));
    weeks.push({ ...customer, changes });
  }
  async function queueSection(heading: string, filter: QueueFilter): Promise<MailBlock[]> {
    const { data, pagination } = await listQueueRows(runtime, reader, { ...filter, page: 1, size: ROWS_EACH });
    return section(
      heading,
      data.map((row) => rowItem(row, linkTo)),
      pagination.totalItems,
    );
  }

  const total = (count: (week: Week) => number): string => sumOf(weeks, count).toLocaleString('en');
  const found = plural(
    sumOf(weeks, ({ changes }) => changes.issue.appeared),
    'issue',
  );
  return {
    to: reader.email,
    subject: `Your week at ${plural(weeks.length, 'customer')}: ${found} found, ${total(({ overdue }) => overdue)} overdue`,
    blocks: [
      `In the last 7 days, scans found ${found} and saw ${total(({ changes }) => changes.issue.gone)} fixed. ` +
        `Open now: ${total(({ open }) => open)}. Critical: ${total(({ critical }) => critical)}. Overdue: ${total(({ overdue }) => overdue)}.`,
      ...(await queueSection('Fix first', {})),
      ...(await queueSection('Assigned to you', { isMine: true })),
      ...(await queueSection('Due soon, with nobody assigned', { isDueSoon: true, isUnassigned: true })),
      ...customerSections(weeks, linkTo),
      { button: 'Open the queue', url: linkTo('/portfolio/queue') },
      { note: 'You can turn this mail off under Portfolio, Queue.' },
    ],
  };
}
