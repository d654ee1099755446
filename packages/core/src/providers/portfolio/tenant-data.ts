import { json, lockInventory, Prisma, sql, type Sql, type Transaction } from '@foreshore/db';
import { asTenant, inSystem, systemDb } from '@foreshore/db/system';
import { locksOf } from '@foreshore/ledger/policy';
import { type Runtime, VERSION } from '@foreshore/runtime';
import { conflict, forbidden, invalid, notFound } from '@foreshore/shared/errors';
import { customerNews } from '../../delivery/notifications/index.ts';
import { recordOperatorEvent } from '../../identity/accounts/index.ts';

const BATCH = 1000;

/** Work that waits, which means nothing outside. A notice would also tell of an internal comment. */
const LEFT_OUT = ['scan_items', 'personal_notices'];

// The customer gets the export, whoever asks for it. It is read as nobody, so row-level security hides the staff's
// comments and snoozes. These are the other things that only the staff may read.
const WITHHELD_ROWS: Partial<Record<string, Sql>> = {
  report_runs: sql`is_held`,
  // A provider's tenant also holds the last news of customers that have left.
  deliveries: sql`message @> '{"report": {"isDraft": true}}' OR (message #>> '{payload,data,tenant,id}' <> tenant_id::text) IS TRUE`,
};
const WITHHELD_COLUMNS: Partial<Record<string, Sql>> = {
  issue_rules: sql`CASE WHEN is_reason_internal THEN '{reason}'::text[] ELSE '{}' END`,
};

/** Encrypted credentials are never sent back. */
const SECRET_COLUMN = /sealed|secret/;

interface Table {
  name: string;
  /** The primary key's columns, quoted. */
  key: string;
}

type Row = Record<string, unknown>;

/** Read from the catalog, so that a table added later is exported too. */
function tenantTables({ database }: Runtime): Promise<Table[]> {
  return systemDb(database).$queryRaw`
    SELECT c.relname::text AS name, string_agg(quote_ident(a.attname), ', ' ORDER BY array_position(k.conkey, a.attnum)) AS key
    FROM pg_class c JOIN pg_constraint k ON k.conrelid = c.oid AND k.contype = 'p'
    JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = ANY(k.conkey)
    WHERE c.relnamespace = 'public'::regnamespace AND c.relrowsecurity AND c.relname <> ALL(${LEFT_OUT}::text[])
    GROUP BY c.relname ORDER BY c.relname`;
}

async function* rowsOfTable({ database }: Runtime, tenantId: string, { name, key }: Table): AsyncGenerator<Row[]> {
  const [table, columns] = [Prisma.raw(`"${name}"`), Prisma.raw(key)];
  const isOwn = sql`${Prisma.raw(name === 'tenants' ? 'id' : 'tenant_id')} = ${tenantId}::uuid`;
  const [isWithheld, withheld] = [WITHHELD_ROWS[name] ?? sql`false`, WITHHELD_COLUMNS[name] ?? sql`'{}'::text[]`];
  for (let isNext = sql`true`; ;) {
    const batch = await database.inTenant(
      tenantId,
      (db) => db.$queryRaw<{ row: Row }[]>`
        SELECT to_jsonb(t) - ${withheld} AS row FROM ${table} t
        WHERE ${isOwn} AND NOT (${isWithheld}) AND ${isNext} ORDER BY ${columns} LIMIT ${BATCH}`,
    );
    yield batch.map(({ row }) => row);
    if (batch.length < BATCH) return;
    isNext = sql`(${columns}) > (SELECT ${columns} FROM jsonb_populate_record(NULL::${table}, ${json(batch.at(-1)?.row)}))`;
  }
}

const line = (value: object): string =>
  `${JSON.stringify(value, (key, inner: unknown) => (SECRET_COLUMN.test(key) ? undefined : inner))}\n`;

/** All that is stored for a tenant, as JSON lines: a header, `{table, row}` for each row, and a last line that counts them. */
export async function* exportTenant(runtime: Runtime, tenantId: string): AsyncGenerator<string> {
  const db = systemDb(runtime.database);
  yield line({ format: 'foreshore-tenant-export', formatVersion: 1, productVersion: VERSION, exportedAt: new Date() });

  let count = 0;
  const linesOf = (table: string, rows: object[]): string => {
    count += rows.length;
    return rows.map((row) => line({ table, row })).join('');
  };
  yield linesOf(
    'users',
    await db.user.findMany({ where: { memberships: { some: { tenantId } } }, select: { id: true, email: true } }),
  );
  for (const table of await tenantTables(runtime)) {
    for await (const rows of rowsOfTable(runtime, tenantId, table)) yield linesOf(table.name, rows);
  }
  yield line({ rows: count });
}

export async function requireNoSubscription(db: Transaction, tenantId: string): Promise<void> {
  if (await db.subscription.count({ where: { tenantId, isApproved: true, cancelledAt: null } }))
    throw conflict('Cancel the subscription first, or it would go on being charged.');
}

/**
 * Deletes a tenant with all that it holds, if it still meets `condition` once it is locked. Its people keep their logins,
 * and the record of who authorised its scans stays.
 */
export async function eraseTenant(
  db: Transaction,
  actorId: string | null,
  tenantId: string,
  condition: Prisma.TenantWhereInput = {},
): Promise<void> {
  await asTenant(db, { tenantId, actorId }, lockInventory);
  const tenant = await db.tenant.findFirst({ where: { ...condition, id: tenantId } });
  if (!tenant) return;
  await requireNoSubscription(db, tenantId);
  await db.scanAuthority.updateMany({
    where: { tenantId, endedAt: null },
    data: { endedAt: new Date(), endReason: 'The tenant was deleted.' },
  });
  await db.tenant.delete({ where: { id: tenantId } });
  await recordOperatorEvent(db, actorId, 'tenant-deleted', { name: tenant.name, tenantId });
}

/** The name must be given, as a safeguard. */
export async function deleteTenant(runtime: Runtime, actorId: string, tenantId: string, name: string): Promise<void> {
  const news = await customerNews({ runtime, tenantId }, actorId);
  await inSystem(runtime.database, tenantId, async (db) => {
    const tenant = await db.tenant.findUnique({ where: { id: tenantId } });
    if (!tenant) throw notFound('Tenant');
    if (tenant.name !== name.trim()) throw invalid('name', "That is not the tenant's name.");
    if ((await asTenant(db, { tenantId, actorId }, locksOf)).length > 0)
      throw forbidden('Your provider has locked some settings, so only they can delete this tenant.');
    await news.tellOfLeaving(db, 'The customer was deleted.');
    await eraseTenant(db, actorId, tenantId);
  });
}
