import { sql, type Sql } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { countHosts } from '@foreshore/ledger/coverage';
import { RATING } from '@foreshore/ledger/issues';
import type { Runtime } from '@foreshore/runtime';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import { type Page, parseOrder, slicePage } from '@foreshore/shared/schemas/common';
import { gradeLetter } from '@foreshore/shared/schemas/grade';
import { type Customer, type customerQuery, TREND_DAYS } from '@foreshore/shared/schemas/portfolio';
import type { z } from 'zod';
import { gradesOf } from '../../triage/grade/index.ts';
import { countedIssues, issueCount } from '../../triage/issues/index.ts';
import { acrossTenants, tenantsFor } from './reach.ts';

const sumWhere = (condition: Sql): Sql => sql`coalesce(sum(i.count) FILTER (WHERE ${condition}), 0)::int`;

export async function listCustomers(
  { database }: Runtime,
  caller: Identity,
  query: z.output<typeof customerQuery>,
): Promise<Page<Customer>> {
  const wanted = query.nameIncludes?.toLowerCase() ?? '';
  const db = systemDb(database);
  const { tierID, externalId } = query;
  const recorded =
    (tierID ?? externalId)
      ? await db.customerRecord.findMany({ where: { externalId, tierId: tierID && { in: tierID } } })
      : undefined;
  const only = recorded?.map(({ tenantId }) => tenantId);
  const tenants = tenantsFor(caller, 'view', 'Statistics', only).filter(({ name }) =>
    name.toLowerCase().includes(wanted),
  );
  if (tenants.length === 0) return slicePage([], query);

  const counts = acrossTenants(
    tenants,
    (tenantId) => sql`
      SELECT ${tenantId}::uuid AS id, ${sumWhere(sql`true`)} AS open, ${sumWhere(sql`${RATING} = 'critical'`)} AS critical,
             ${sumWhere(sql`${RATING} = 'high'`)} AS high, ${sumWhere(sql`i.is_kev`)} AS kev,
             (${issueCount({ tenantId }, { isOverdue: true })}) AS overdue
      FROM ${countedIssues({ tenantId }, { status: ['open'] })}`,
  );
  const counted = db.$queryRaw<Omit<Customer, 'coverage' | 'hosts' | 'grade' | 'gradeSummary'>[]>`
    SELECT c.*, t.name, scanning.*, record.external_id AS "externalId", to_char(record.end_date, 'YYYY-MM-DD') AS "endDate",
           (SELECT json_build_object('id', id, 'name', name) FROM tiers WHERE id = record.tier_id) AS tier,
           ARRAY(
             SELECT coalesce(sum(count) FILTER (WHERE status = 'open'), 0)::int FROM daily_issue_counts
             WHERE tenant_id = c.id AND day >= current_date - ${TREND_DAYS}::int AND day < current_date GROUP BY day ORDER BY day
           ) || c.open AS trend
    FROM (${counts}) c JOIN tenants t USING (id) LEFT JOIN customer_records record ON record.tenant_id = c.id,
    LATERAL (
      SELECT count(*)::int AS roots, count(*) FILTER (WHERE a.access = 'none')::int AS "rootsNotScanned",
             max(last.ended_at) AS "lastScanAt"
      FROM roots r JOIN assets a ON a.tenant_id = r.tenant_id AND a.id = r.asset_id
      LEFT JOIN LATERAL (
        SELECT ended_at FROM scans WHERE tenant_id = r.tenant_id AND root_asset_id = r.asset_id AND state = 'completed' AND host IS NULL
        ORDER BY created_at DESC LIMIT 1) last ON true
      WHERE r.tenant_id = c.id) scanning
    ORDER BY lower(t.name), c.id`;
  const ids = tenants.map(({ id }) => id);
  const [customers, hostsOf] = await Promise.all([counted, countHosts(db, ids)]);
  const grades = await gradesOf(db, ids, hostsOf);
  const rows = customers.map((customer) => {
    const hosts = hostsOf(customer.id);
    const { grade = null, summary = '' } = grades.get(customer.id) ?? {};
    const coverage = hosts.total > 0 ? hosts.checked / hosts.total : null;
    return { ...customer, hosts, coverage, grade, gradeSummary: summary };
  });

  const { field, direction } = parseOrder(query.orderBy);
  if (field === 'name') return slicePage(direction === 'asc' ? rows : rows.toReversed(), query);
  const sign = direction === 'asc' ? 1 : -1;
  // A customer with no grade needs attention as much as one with the worst.
  const keyOf = (row: Customer): number =>
    field === 'grade' ? [...gradeLetter.options, null].indexOf(row.grade) : (row[field] ?? -1);
  return slicePage(
    rows.toSorted((one, other) => sign * (keyOf(one) - keyOf(other)) || other.critical - one.critical),
    query,
  );
}
