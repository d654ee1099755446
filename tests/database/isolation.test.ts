import { expect, test } from '../support/fixtures.ts';

test('the tenant role writes only to isolated tables, and every table with a tenant is isolated', async ({
  product,
}) => {
  const tables = await product.db.$queryRaw`
    SELECT c.relname::text AS name, c.relrowsecurity AS "isIsolated",
      EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attname = 'tenant_id') AS "hasTenant",
      has_table_privilege('foreshore_tenant', c.oid, 'INSERT, UPDATE, DELETE') AS "isWritable",
      has_table_privilege('foreshore_tenant', c.oid, 'SELECT') AS "isReadable"
    FROM pg_class c WHERE relnamespace = 'public'::regnamespace AND relkind = 'r'`;

  expect(tables.filter(({ isIsolated }) => isIsolated).length).toBeGreaterThan(10);
  expect(
    tables.filter((table) => !table.isIsolated && (table.isWritable || (table.hasTenant && table.isReadable))),
  ).toEqual([]);
  expect(tables.filter(({ name, isReadable }) => isReadable && ['users', 'sessions', 'lanes'].includes(name))).toEqual(
    [],
  );
});

test('foreign keys between tenant tables include the tenant', async ({ product }) => {
  const loose = await product.db.$queryRaw`
    SELECT conname::text FROM pg_constraint k
    JOIN pg_attribute own ON own.attrelid = k.conrelid AND own.attname = 'tenant_id'
    JOIN pg_attribute other ON other.attrelid = k.confrelid AND other.attname = 'tenant_id'
    WHERE contype = 'f' AND own.attnum <> ALL(k.conkey)`;
  // Most definitions belong to no tenant. The id of one that does is made from its tenant's.
  // A provider's campaign belongs to none either.
  expect(loose.map(({ conname }) => conname).toSorted()).toEqual([
    'campaign_customers_campaign_id_fkey',
    'issues_definition_id_fkey',
  ]);
});

test("a raw query with no tenant filter sees and changes only the tenant's own rows", async ({ product, tenant }) => {
  const other = await product.signUp('owner@rival.example');
  const { database } = product.runtime;

  expect(await database.inTenant(tenant.id, (db) => db.$queryRaw`SELECT value FROM assets`)).toEqual([
    { value: 'acme.example' },
  ]);
  expect(await database.inTenant(tenant.id, (db) => db.$executeRaw`DELETE FROM assets`)).toBe(1);
  expect(await other.values('domain')).toEqual(['rival.example']);

  const smuggled = { tenantId: other.id, type: 'domain', value: 'smuggled.example' };
  await expect(database.inTenant(tenant.id, (db) => db.asset.create({ data: smuggled }))).rejects.toThrow(
    /row-level security/,
  );
  expect(await database.inTenant('', (db) => db.$queryRaw`SELECT value FROM assets`)).toEqual([]);
});
