import { uniqueBy } from '@foreshore/shared/collections';
import { type Detected, type Fact, gap, technologies } from '@foreshore/shared/scanning/facts';
import { defineSiteProbe } from '../../probe.ts';
import { createAsker } from '../../probes/web/ask.ts';
import type { PathResponse } from '../../probes/web/forms.ts';
import { type HomePage, homePage } from '../../probes/web/home-page.ts';
import { entryNamed } from '../catalogue/index.ts';
import { homeHits } from '../home-hits.ts';
import { asProduct, detectedIn, type Hit } from '../recognise.ts';
import { type Inquiry, readVersion } from './read.ts';

/** A page that imitates many products would otherwise draw all their requests. */
const MAX_PRODUCTS = 4;

export interface AskedVersions {
  found: Detected[];
  /** Why some versions could not be asked for. */
  problems: string[];
}

/** The products that show no version, and have ways to tell it. */
export const withVersionToAsk = (hits: readonly Hit[]): Detected[] =>
  detectedIn(hits).filter(({ name, version }) => {
    const { readings = [], mayBe } = entryNamed(name) ?? {};
    return mayBe ? !hits.some((hit) => mayBe.includes(hit.name)) : !version && readings.length > 0;
  });

export async function askVersions(
  products: { detected: Detected; shownOn: PathResponse[] }[],
  inquiry: Inquiry,
): Promise<AskedVersions> {
  const asked: AskedVersions = { found: [], problems: [] };
  for (const { detected, shownOn } of uniqueBy(products, (one) => one.detected.name).slice(0, MAX_PRODUCTS)) {
    const { mayBe } = entryNamed(detected.name) ?? {};
    for (const name of mayBe ?? [detected.name]) {
      const entry = entryNamed(name);
      if (!entry) continue;
      const { told, failure } = await readVersion(entry, shownOn, inquiry);
      if (!mayBe) asked.found.push({ ...detected, ...told });
      else if (told) asked.found.push({ ...detected, ...asProduct(entry, undefined), ...told });
      if (failure) asked.problems.push(`The version of ${detected.name} could not be read: ${failure.couldNotCheck}.`);
    }
  }
  return asked;
}

export const factsOfVersions = ({ found, problems }: AskedVersions, isComplete = true): Fact[] => [
  technologies({ found, isComplete: isComplete && problems.length === 0 }),
  ...problems.map(gap),
];

/** It goes before the general paths, since a site may be too slow for all of those, or block whoever asks for them. */
export const productVersions = defineSiteProbe<AskedVersions, undefined, HomePage>({
  id: 'product-versions',
  title: 'Versions of recognised products',
  after: { probe: homePage, when: (home) => withVersionToAsk(homeHits(home).hits).length > 0 },

  observe({ origin }, { network, earlier, reference }) {
    const shownOn = [earlier.page, ...earlier.redirects];
    return askVersions(
      withVersionToAsk(homeHits(earlier).hits).map((detected) => ({ detected, shownOn })),
      { ask: createAsker(network, origin), reference },
    );
  },

  interpret: (seen) => factsOfVersions(seen),
});
