import { lockInventory, sql, type TenantDb } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { forTenants } from '@foreshore/runtime/tenants';
import { groupBy } from '@foreshore/shared/collections';
import { acts } from '@foreshore/shared/schemas/saved';
import { ago, fromNow, hours, minutes } from '@foreshore/shared/time';
import { actOnChanges } from './act.ts';
import { changesOf, SCAN_PATIENCE } from './changes.ts';
import { copyQueries } from './manage.ts';
import { asSaved, type Saved } from './terms.ts';

/** Dates move, and some things change with no event, such as a page's title. */
const LONGEST_WAIT = hours(1);

/** While a tenant is being scanned, there is always something new. */
const WAIT_IN_SCAN = SCAN_PATIENCE / 3;

/** A query rests for this many times as long as its check took. */
const REST_FACTOR = 200;

const REST_AFTER_FAILURE = minutes(15);

/** The beginnings of the events after which something else may match. */
const BEARING = ['asset-', 'issue-', 'technology-', 'scan-', 'root-', 'group-', 'exclusion-', 'false-positive-'];

/** On `tenants t`. An ended trial may not search its assets. */
const IS_SERVED = sql`t.archived_at IS NULL AND NOT (t.kind = 'trial' AND t.plan_expired_at IS NOT NULL)`;

/** The tenants whose copies differ from the queries that are for all customers. */
async function tenantsToUpdate({ database }: Runtime): Promise<string[]> {
  const terms = sql`q.name, q.query, q.notify, q.tag, q.issue`;
  const rows = await systemDb(database).$queryRaw<{ id: string }[]>`
    WITH wanted AS (
      SELECT t.id, q.id AS original_id, ${terms} FROM tenants t, saved_queries q
      WHERE q.is_for_all AND q.tenant_id <> t.id AND t.approved_at IS NOT NULL
    ), held AS (SELECT q.tenant_id, q.original_id, ${terms} FROM saved_queries q WHERE q.original_id IS NOT NULL)
    SELECT DISTINCT t.id FROM ((TABLE wanted EXCEPT TABLE held) UNION ALL (TABLE held EXCEPT TABLE wanted)) differing
    JOIN tenants t USING (id) WHERE ${IS_SERVED}`;
  return rows.map(({ id }) => id);
}

/** As with the provider's integrations, a tenant that is not approved inherits nothing. */
async function handDown(runtime: Runtime, signal?: AbortSignal): Promise<void> {
  const tenants = await tenantsToUpdate(runtime);
  if (tenants.length === 0) return;
  const originals = (await systemDb(runtime.database).savedQuery.findMany({ where: { isForAll: true } })).map(asSaved);
  await forTenants(runtime, { to: "copy the provider's queries", tenants, signal }, (tenantId) =>
    runtime.database.inTenant(tenantId, async (db) => {
      const inherits = await db.tenant.count({ where: { id: tenantId, approvedAt: { not: null } } });
      const wanted = originals.filter((original) => inherits && original.tenantId !== tenantId);
      await copyQueries(await lockInventory(db), 'originalId', wanted);
    }),
  );
}

const dueQueries = ({ database }: Runtime): Promise<{ tenantId: string; id: string }[]> =>
  systemDb(database).$queryRaw`
    SELECT q.tenant_id AS "tenantId", q.id FROM saved_queries q JOIN tenants t ON t.id = q.tenant_id
    WHERE (q.notify <> '{}' OR q.tag IS NOT NULL OR q.issue IS NOT NULL) AND ${IS_SERVED} AND (q.rests_until > now()) IS NOT TRUE
      AND CASE WHEN (q.checked_at > ${ago(LONGEST_WAIT)}) IS NOT TRUE THEN true
               WHEN EXISTS (SELECT FROM scans WHERE tenant_id = t.id AND ended_at IS NULL) THEN q.checked_at < ${ago(WAIT_IN_SCAN)}
               ELSE EXISTS (
                 SELECT FROM events WHERE tenant_id = t.id AND created_at >= q.checked_at
                   AND action LIKE ANY(${BEARING.map((start) => `${start}%`)}::text[])) END
    ORDER BY q.checked_at NULLS FIRST`;

async function acting(db: TenantDb, id: string): Promise<Saved | undefined> {
  const row = await db.savedQuery.findFirst({ where: { tenantId: db.tenantId, id } });
  return row && acts(asSaved(row)) ? asSaved(row) : undefined;
}

/** Most checks find nothing, and so never take the tenant's lock from its scans. */
async function check(db: TenantDb, id: string): Promise<void> {
  const start = Date.now();
  const unlocked = await acting(db, id);
  if (!unlocked) return;
  const isUnchanged = unlocked.isStarted && (await changesOf(db, unlocked, start))?.length === 0;
  const rest = { restsUntil: fromNow(Math.min((Date.now() - start) * REST_FACTOR, LONGEST_WAIT)) };
  if (!isUnchanged) {
    const locked = await lockInventory(db);
    const saved = await acting(db, id);
    if (saved) await actOnChanges(locked, saved);
  }
  const data = isUnchanged ? { ...rest, checkedAt: new Date(start), problem: null } : rest;
  await db.savedQuery.updateMany({ where: { tenantId: db.tenantId, id }, data });
}

/** Checks some of a tenant's queries, each by itself, so that one that fails holds up no other. */
async function checkQueries({ database, log }: Runtime, tenantId: string, ids: string[]): Promise<void> {
  for (const id of ids) {
    try {
      await database.inTenant(tenantId, (db) => check(db, id));
    } catch (error) {
      log.warn({ err: error, tenantId, queryId: id }, 'Could not check a saved query');
      const data = {
        problem: 'Its last check failed. It will be tried again.',
        restsUntil: fromNow(REST_AFTER_FAILURE),
      };
      await database.inTenant(tenantId, (db) => db.savedQuery.updateMany({ where: { tenantId, id }, data }));
    }
  }
}

/** Hands the provider's queries down, and checks the queries whose answer may have changed. */
export async function tendQueries(runtime: Runtime, signal?: AbortSignal): Promise<void> {
  await handDown(runtime, signal);
  const due = groupBy(await dueQueries(runtime), ({ tenantId }) => tenantId);
  await forTenants(runtime, { to: 'check saved queries', tenants: [...due.keys()], signal }, (tenantId) =>
    checkQueries(runtime, tenantId, due.get(tenantId)?.map(({ id }) => id) ?? []),
  );
}
