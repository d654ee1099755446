import { sql, type Sql, type Transaction } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { invalid } from '@foreshore/shared/errors';
import { monthOf, monthStart } from '@foreshore/shared/periods';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import { type Page, parseOrder, slicePage } from '@foreshore/shared/schemas/common';
import type { Usage, UsageQuery } from '@foreshore/shared/schemas/usage';
import { isBillableSql } from '../../query/fields/scanning.ts';
import { tenantsFor } from '../portfolio/reach.ts';

const dayOf = (moment: Date): Sql => sql`${moment.toISOString().slice(0, 10)}::date`;

/** For `assets a`. An alias has these links too, to the addresses at the end of its chain. */
const RESOLVES = sql`a.misses = 0 AND EXISTS (
  SELECT FROM links WHERE tenant_id = a.tenant_id AND from_id = a.id AND relation IN ('resolvesTo', 'hostedAt') AND misses = 0)`;

/** A query for the present usage of `tenants t`, as rows of `daily_usage`. `USAGE_RULES` says in words what it counts. */
const measured = (moment: Date, condition: Sql): Sql => sql`
  SELECT ${dayOf(moment)} AS day, t.id AS customer_id, t.name AS customer, tier.name AS tier, record.external_id, counted.*
  FROM tenants t LEFT JOIN customer_records record ON record.tenant_id = t.id LEFT JOIN tiers tier ON tier.id = record.tier_id,
  LATERAL (
    SELECT count(*) FILTER (WHERE a.is_root)::int AS roots,
           count(*) FILTER (WHERE a.type = 'domain' AND ${isBillableSql()} AND ${RESOLVES})::int AS names,
           count(*) FILTER (WHERE a.type IN ('ipv4', 'ipv6') AND ${isBillableSql()})::int AS addresses
    FROM assets a WHERE a.tenant_id = t.id AND a.standing = 'inventory' AND NOT a.is_false_positive AND a.access <> 'none') counted
  WHERE t.archived_at IS NULL AND ${condition}`;

/** Keeps each customer's highest count of the day. No earlier day is ever written, which is what freezes a month. */
export async function recordUsage(db: Transaction, moment = new Date()): Promise<void> {
  const higher = (column: Sql): Sql =>
    sql`CASE WHEN excluded.names + excluded.addresses >= u.names + u.addresses THEN excluded.${column} ELSE u.${column} END`;
  await db.$executeRaw`
    INSERT INTO daily_usage AS u (day, customer_id, customer, tier, external_id, roots, names, addresses) ${measured(moment, sql`true`)}
    ON CONFLICT (day, customer_id) DO UPDATE
    SET customer = excluded.customer, tier = excluded.tier, external_id = excluded.external_id,
        roots = ${higher(sql`roots`)}, names = ${higher(sql`names`)}, addresses = ${higher(sql`addresses`)}`;
}

/** An operator's statement has every customer, also those archived or deleted since. Anyone else's has their own tenants. */
export async function usageStatement({ database }: Runtime, caller: Identity, query: UsageQuery): Promise<Page<Usage>> {
  const now = new Date();
  const month = query.month ?? monthOf(now);
  if (month > monthOf(now)) throw invalid('month', 'That month has not begun.');
  const isFinal = month < monthOf(now);
  const own = tenantsFor(caller, 'view', 'Statistics').map(({ id }) => id);
  const isShown = (id: Sql): Sql => (caller.isOperator ? sql`true` : sql`${id} = ANY(${own}::uuid[])`);
  const from = new Date(month);

  const rows = await systemDb(database).$queryRaw<Omit<Usage, 'month' | 'isFinal'>[]>`
    WITH counts AS MATERIALIZED (
      SELECT *, names + addresses AS hosts FROM (
        SELECT day, customer_id, customer, tier, external_id, roots, names, addresses, false AS is_live FROM daily_usage
        WHERE day >= ${dayOf(from)} AND day < ${dayOf(monthStart(from, 1))} AND ${isShown(sql`customer_id`)}
        ${isFinal ? sql`` : sql`UNION ALL SELECT *, true FROM (${measured(now, isShown(sql`t.id`))}) live`}) given
    )
    SELECT * FROM (
      SELECT DISTINCT ON (customer_id) customer_id AS id, customer AS name, tier, external_id AS "externalId"
      FROM counts ORDER BY customer_id, day DESC, is_live DESC
    ) latest JOIN (
      SELECT DISTINCT ON (customer_id) customer_id AS id, hosts AS peak, day::text AS "peakDay", names, addresses, roots
      FROM counts ORDER BY customer_id, hosts DESC, day
    ) highest USING (id) JOIN (
      SELECT customer_id AS id, count(*)::int AS days, round(avg(hosts), 1)::float8 AS average
      FROM (SELECT customer_id, max(hosts) AS hosts FROM counts GROUP BY customer_id, day) daily GROUP BY 1
    ) mean USING (id)
    ORDER BY lower(name), id`;

  const statement = rows.map((row) => ({ ...row, month, isFinal }));
  const { field, direction } = parseOrder(query.orderBy);
  const sorted = field === 'name' ? statement : statement.toSorted((one, other) => one[field] - other[field]);
  return slicePage(direction === 'asc' ? sorted : sorted.toReversed(), query);
}
