import { dispatchEvents } from '@foreshore/core/delivery/notifications';
import { recordEvents } from '@foreshore/runtime/events';
import { expect } from 'vitest';
import { found, test } from './support.ts';

/** Reads the feed to its end, as a program would. */
function puller(tenant, parameters = {}) {
  let cursor = '';
  return async () => {
    const changes = [];
    for (let page = { hasMore: true }; page.hasMore; { cursor } = page) {
      page = await tenant.get(`/changes/feed?${new URLSearchParams({ ...parameters, cursor }).toString()}`);
      changes.push(...page.changes);
    }
    return changes;
  };
}

test('the feed gives each change once, also one that commits after later ones were read', async ({
  product,
  tenant,
  ledger,
}) => {
  const dispatch = () => Promise.all([1, 2, 3].map(() => dispatchEvents(product.runtime, tenant.id)));
  const pull = puller(tenant, { size: 2 });
  await dispatch();
  await pull();

  let commit;
  let hasWritten = false;
  const late = ledger.inTenant(async (db) => {
    await recordEvents(db, [{ action: 'asset-returned', assetId: ledger.name.id }]);
    hasWritten = true;
    await new Promise((resolve) => (commit = resolve));
  });
  await expect.poll(() => hasWritten).toBe(true);
  await ledger.check(ledger.one.home, found('Seen.', 5));
  await dispatch();
  const first = await pull();
  expect(first.map(({ issue }) => [issue.evidence, issue.solution])).toEqual(Array(5).fill(['Seen.', 'What to do.']));

  commit();
  await late;
  await dispatch();
  const second = await pull();
  expect(second).toMatchObject([{ action: 'asset-returned', hostnames: ['www.acme.example'] }]);
  expect(Number(second[0].id)).toBeLessThan(Number(first[0].id));
  expect(await pull()).toEqual([]);
});

test("the feed takes a query, speaks OCSF, holds no comment, and refuses another tenant's cursor", async ({
  product,
  tenant,
  ledger,
}) => {
  await ledger.check(ledger.one.home, found('Seen.'));
  await tenant.post(`/vulnerabilities/${(await ledger.issue()).id}/comments`, { text: 'Between us' });
  await product.db.asset.update({ where: { id: ledger.one.port.id }, data: { isExposed: false } });
  await ledger.inTenant((db) => recordEvents(db, [{ action: 'asset-gone', assetId: ledger.one.port.id }]));
  await dispatchEvents(product.runtime, tenant.id);

  const actions = async (parameters) =>
    (await puller(tenant, { size: 1, ...parameters })()).map(({ action }) => action);
  expect(await actions({ query: 'type:port' })).toEqual(['asset-gone']);
  expect(await actions({ query: 'check:leak' })).toEqual(['issue-opened']);
  expect(await actions({ start: Date.now() / 1000 + 60 })).toEqual([]);

  const { events, cursor } = await tenant.get('/changes/feed/ocsf');
  expect(events.slice(-2)).toMatchObject([
    { type_uid: 200_201, severity: 'High', unmapped: { evidence: 'Seen.' } },
    { class_uid: 0, metadata: { event_code: 'asset.gone' } },
  ]);
  expect(JSON.stringify([events, await puller(tenant)()])).not.toContain('Between us');
  const rival = await product.signUp('owner@rival.example');
  for (const wrong of [cursor, 'nonsense'])
    expect((await rival.send('GET', `/changes/feed?cursor=${wrong}`)).body.error.message).toMatch(/not from this/);
});
