import { link, nameKey } from '@foreshore/shared/scanning/facts';
import type { KnownFor } from '@foreshore/shared/scanning/known';
import { defineProbe } from '../../../probe.ts';
import { excludedBy } from '../exclusions.ts';
import { gapIn, type Guesses, guessNames } from './guess.ts';
import { hasPermutations, permutationsOf } from './permute.ts';

export const permutations = defineProbe<Guesses, KnownFor<'permutations'>>({
  id: 'permutations',
  title: 'Permutations of known names',
  accepts: ['domain'],
  mode: 'passive',
  concurrency: 25,
  when: ({ asset }) => !asset.isRoot && hasPermutations(asset.value),

  observe({ asset }, { network, known, signal }) {
    const isExcluded = excludedBy(known.exclusions);
    const guesses = permutationsOf(asset.value).filter((name) => !isExcluded(name));
    return guessNames(network.dns, guesses.slice(0, known.mostGuesses), signal);
  },

  interpret: (guesses, { asset }, { root }) => [
    ...guesses.hits.map((name) =>
      link('hasSubdomain', nameKey(name), 'subdomains4', { from: root, detail: `A variation of ${asset.value}` }),
    ),
    ...gapIn(guesses),
  ],
});
