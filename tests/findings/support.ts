import { draw, NO_PROBES } from '../inventory/scene.ts';
import { openLedger } from '../ledger/support.ts';
import { test as base } from '../support/fixtures.ts';

export { expect } from 'vitest';

export async function post(product, tenant, route, body) {
  const headers = { Authorization: `Bearer ${tenant.account.api_key}` };
  const response = await fetch(`${product.url}/api${route}`, { method: 'POST', body, headers });
  return { status: response.status, ...(await response.json()) };
}

/** The ledger's estate, with its root verified. `load` imports a file, and its `did` has the counts that are not zero. */
export const test = base.extend({
  options: NO_PROBES,
  ledger: [
    async ({ product, tenant }, provide) => {
      const ledger = await openLedger(product, tenant);
      await tenant.verify('acme.example');
      await draw(product, tenant, []);
      await provide(ledger);
    },
    { auto: true },
  ],
  async load({ product, tenant }, provide) {
    await provide(async (file, query = '') => {
      const { data, error } = await post(product, tenant, `/findings/import?${query}`, file);
      if (error) throw new Error(error.message);
      return { ...data, did: Object.fromEntries(Object.entries(data.counts).filter(([, count]) => count)) };
    });
  },
});
