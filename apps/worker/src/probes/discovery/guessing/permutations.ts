import { link, nameKey } from '../../../engine/facts.ts';
import { defineProbe } from '../../../engine/probe.ts';
import { readExclusions } from '../exclusions.ts';
import { gapIn, guessNames } from './guess.ts';
import { permutationsOf } from './permute.ts';

/** A root's names share about this many guesses, so a large zone gives each name only its likeliest few. */
const GUESSES_PER_ROOT = 4000;

/** Beyond this many names there are no more guesses, which ends a chain such as web1, web2, web3. */
const MAX_NAMES = 2000;

export const permutations = defineProbe({
  id: 'permutations',
  title: 'Permutations of known names',
  accepts: ['domain'],
  mode: 'passive',
  concurrency: 25,
  when: ({ asset }) => !asset.isRoot && permutationsOf(asset.value).length > 0,

  async recall(db, { asset }): Promise<string[]> {
    const tenant = db.tenantId;
    const [{ names } = { names: 1 }] = await db.$queryRaw<{ names: number }[]>`
      SELECT count(*)::int AS names FROM (
        SELECT FROM assets
        WHERE tenant_id = ${tenant}::uuid AND type = 'domain' AND standing IN ('inventory', 'unconfirmed')
          AND root_asset_id = (SELECT root_asset_id FROM assets WHERE tenant_id = ${tenant}::uuid AND id = ${asset.id}::uuid)
        LIMIT ${MAX_NAMES + 1}) known`;
    if (names > MAX_NAMES) return [];
    const isExcluded = await readExclusions(db);
    return permutationsOf(asset.value)
      .filter((name) => !isExcluded(name))
      .slice(0, GUESSES_PER_ROOT / names);
  },

  observe: (_, { network, known, signal }) => guessNames(network.dns, known, signal),

  interpret: (guesses, { asset }, { root }) => [
    ...guesses.hits.map((name) =>
      link('hasSubdomain', nameKey(name), 'subdomains4', { from: root, detail: `A variation of ${asset.value}` }),
    ),
    ...gapIn(guesses),
  ],
});
