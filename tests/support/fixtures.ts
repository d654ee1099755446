import { startLab } from '@foreshore/lab';
import { test as base } from 'vitest';
import { startProduct } from './product.ts';

export { expect } from 'vitest';

/**
 * `lab` is an empty practice network, `product` runs on it, and `tenant` is the operator, owner@acme.example. For other
 * settings, or only some probes and checks: `test.extend({ options: { settings, catalogue } })`.
 */
export const test = base.extend({
  options: {},

  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern
  async lab({}, provide) {
    const lab = await startLab();
    await provide(lab);
    lab.close();
  },

  async product({ lab, options }, provide) {
    const product = await startProduct(lab, options);
    await provide(product);
    await product.stop();
  },

  tenant: async ({ product }, provide) => provide(await product.signUp('owner@acme.example')),
});
