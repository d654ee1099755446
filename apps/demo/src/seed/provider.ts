import { directClient } from '@foreshore/api';
import type { Scene } from './scene.ts';

const TEMPLATE = `id: exposed-shipping-manifest
info:
  name: A shipping manifest can be downloaded
  severity: high
  description: The export of the booking system lists every consignee and their cargo.
http:
  - method: GET
    path: ['{{BaseURL}}/exports/manifest.csv']
    matchers:
      - type: word
        words: ['container,consignee']
`;

/** What the operator's pages show: a check of their own, prices, a payment and a message. */
export async function setUpProvider({ runtime, halcyon, people }: Scene): Promise<void> {
  const { api } = halcyon;
  await api.templates.upload({ file: new TextEncoder().encode(TEMPLATE) });
  const prices = Object.entries({ 100: 90, 500: 290, 2000: 790 }).map(([key, monthly]) => ({
    key: Number(key),
    monthly,
    yearly: monthly * 10,
  }));
  await api.plans.setPrices({ prices });
  await api.plans.recordTransfer({ id: halcyon.id, key: 500, plan_desc: 'yearly', amount: 2900, reference: 'HF-2291' });
  const message = 'Our Singapore range shows as a candidate. What do you need from us to approve it?';
  await directClient(runtime, people.engineer, halcyon.id).contact.send({ channel: 'service', message });
}
