import { unique } from '@foreshore/shared/collections';
import type { AssetKey, DiscoveryMethod } from '@foreshore/shared/graph';
import { canonicalName, registrableDomain } from '@foreshore/shared/values/names';
import { type Fact, link, nameKey } from '../../engine/facts.ts';
import type { Scope } from '../../engine/subject.ts';

/** Endings that nobody can register, as used inside networks and clusters. */
const NOT_REGISTRABLE =
  /\.(local|localdomain|localhost|internal|intranet|lan|home|corp|private|svc|default|invalid|arpa)$/;

/** The registrable domains of names that are not the customer's. */
export function otherDomains(texts: string[], { owns }: Pick<Scope, 'owns'>): string[] {
  const names = texts.flatMap((text) => canonicalName(text) ?? []).filter((name) => !owns(name));
  return unique(names.flatMap((name) => registrableDomain(name) ?? [])).filter((name) => !NOT_REGISTRABLE.test(name));
}

/** Offers a domain as a candidate. The evidence is a sentence that people are shown. */
export const suggest = (domain: string, method: DiscoveryMethod, evidence: string, from?: AssetKey): Fact =>
  link('suggests', nameKey(domain), method, { detail: evidence, from });
