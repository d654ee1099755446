import { outdatePlans, planForAnyTenant, PREPARED } from '@foreshore/db';
import { expect, test } from '../support/fixtures.ts';

test('unmarked statements are prepared only under generic plans, and a prepared one still sees one tenant', async ({
  product,
}) => {
  const tenants = [await product.signUp('owner@acme.example'), await product.signUp('owner@globex.example')];
  const rootsIn = (db) => db.$queryRaw`
    SELECT value, EXISTS (SELECT FROM pg_prepared_statements WHERE statement LIKE '%this very one%') AS "isPrepared" FROM assets`;
  const read = ({ id }, isGeneric) =>
    product.runtime.database.inTenant(id, async (db) => {
      if (isGeneric) await planForAnyTenant(db);
      return rootsIn(db);
    });

  expect(await read(tenants[0], false)).toEqual([{ value: 'acme.example', isPrepared: false }]);
  expect(await read(tenants[0], true)).toEqual([{ value: 'acme.example', isPrepared: true }]);
  expect(await read(tenants[1], true)).toEqual([{ value: 'globex.example', isPrepared: true }]);
});

test('a marked statement is prepared once, and takes new values after its plan is dropped', async ({ product }) => {
  await product.db.$transaction(async (db) => {
    const doubled = async (number) => (await db.$queryRaw`${PREPARED} SELECT 2 * ${number}::int AS twice`)[0].twice;
    expect(await doubled(2)).toBe(4);
    outdatePlans();
    expect(await doubled(3)).toBe(6);
    expect(
      await db.$queryRaw`
        SELECT (generic_plans + custom_plans)::int AS runs FROM pg_prepared_statements WHERE statement LIKE '%AS twice'`,
    ).toEqual([{ runs: 2 }]);
  });
});
