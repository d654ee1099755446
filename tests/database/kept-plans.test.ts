import { planForAnyTenant } from '@foreshore/db';
import { expect, test } from '../support/fixtures.ts';

test('statements are prepared only under generic plans, and a prepared one still sees one tenant', async ({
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
