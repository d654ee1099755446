import { attestationOf } from '../../packages/core/src/delivery/reports/attestation.ts';
import { expect, test } from '../support/fixtures.ts';

test('no root is attested as unscanned in a period whose records are gone', async ({ product, tenant }) => {
  await product.db.asset.updateMany({ data: { createdAt: new Date('2019-01-01') } });
  const unscannedUntil = async (to) => {
    const period = { label: 'A period', from: new Date('2020-01-01'), to };
    return (await product.runtime.database.inTenant(tenant.id, (db) => attestationOf(db, period))).unscanned.total;
  };
  expect([await unscannedUntil(new Date('2020-02-01')), await unscannedUntil(new Date())]).toEqual([0, 1]);
});
