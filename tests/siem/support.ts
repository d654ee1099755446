import { readFileSync } from 'node:fs';
import { dispatchEvents } from '@foreshore/core/delivery/notifications';
import { LAB_NETWORKS } from '@foreshore/lab';
import { expect, test as base } from '../ledger/support.ts';

export const options = {
  settings: { INTEGRATION_NETWORKS: LAB_NETWORKS.join() },
  catalogue: { probes: [], interpreters: [], checks: [] },
};

/** The first block of a language in the manual's page, so that the recipes are what is tested. */
export const recipe = (language, holding = '') =>
  [...readFileSync('docs/siem.md', 'utf8').matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, 'g'))]
    .map(([, text]) => text)
    .find((text) => text.includes(holding));

export const found = (evidence, count = 1) => ({
  state: 'present',
  findings: Array.from({ length: count }, (_, index) => ({ location: `/${index}`, evidence, confidence: 'confirmed' })),
});

export const test = base.extend({
  options,

  /** Sends what is waiting, and waits until it has been delivered. */
  flush: ({ product, tenant }, provide) =>
    provide(async () => {
      await dispatchEvents(product.runtime, tenant.id);
      await expect.poll(() => product.db.delivery.count({ where: { state: 'pending' } })).toBe(0);
    }),

  refusal: ({ tenant }, provide) => provide(async (...request) => (await tenant.send(...request)).body.error?.message),
});
