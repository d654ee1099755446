import type { EventAction } from '@foreshore/shared/events';
import { plural } from '@foreshore/shared/text';
import type { Notice } from './notice.ts';

interface Sighted {
  value: string;
  registeredAt: string | null;
  hasMail: boolean;
  hasWeb: boolean;
}

const PATH = '/management/lookalikes';

/** The event's asset is the root. Chats and mail readers make a link of any domain, so a lookalike's dots are bracketed. */
export function lookalikeNotices(event: {
  action: EventAction;
  data: object;
  asset: Notice['asset'] | null;
}): Notice[] {
  const { action, data, asset } = event;
  if (!asset) return [];
  const common = { type: 'lookalike.found', asset, isOfFirstScan: false } as const;
  if (action === 'lookalikes-listed') {
    const text = `${plural((data as { count: number }).count, 'lookalike')} of ${asset.value}`;
    return [{ ...common, text, detail: 'already registered', path: `${PATH}?rootAssetID=${asset.id}` }];
  }
  if (action !== 'lookalike-found') return [];
  const { value, registeredAt, hasMail, hasWeb } = data as Sighted;
  const facts = [
    `resembles ${asset.value}`,
    registeredAt && `registered on ${registeredAt.slice(0, 10)}`,
    hasMail && 'has a mail server',
    hasWeb && 'has a web address',
  ];
  const detail = facts.filter(Boolean).join(', ');
  return [{ ...common, text: value.replaceAll('.', '[.]'), detail, path: `${PATH}?valueIncludes=${value}` }];
}
