import { link, nameKey } from '../../../engine/facts.ts';
import { defineProbe } from '../../../engine/probe.ts';
import { gapIn, guessNames } from './guess.ts';
import { permutationsOf } from './permute.ts';

/** A root's names share about this many guesses, so a large zone gives each name only its likeliest few. */
const GUESSES_PER_ROOT = 4000;

export const permutations = defineProbe({
  id: 'permutations',
  title: 'Permutations of known names',
  accepts: ['domain'],
  mode: 'passive',
  when: ({ asset }) => !asset.isRoot && permutationsOf(asset.value).length > 0,

  async recall(db, { asset }): Promise<number> {
    const tenant = db.tenantId;
    const [row] = await db.$queryRaw<{ names: number }[]>`
      SELECT count(*)::int AS names FROM (
        SELECT FROM assets
        WHERE tenant_id = ${tenant}::uuid AND type = 'domain' AND standing IN ('inventory', 'unconfirmed')
          AND root_asset_id = (SELECT root_asset_id FROM assets WHERE tenant_id = ${tenant}::uuid AND id = ${asset.id}::uuid)
        LIMIT ${GUESSES_PER_ROOT}) known`;
    return Math.floor(GUESSES_PER_ROOT / Math.max(1, row?.names ?? 1));
  },

  // When a zone has more names than guesses, each would still get one, and a chain such as web1, web2 would never end.
  observe: ({ asset }, { network, known, signal }) =>
    guessNames(network.dns, permutationsOf(asset.value).slice(0, known > 1 ? known : 0), signal),

  interpret: (guesses, { asset }, { root }) => [
    ...guesses.hits.map((name) =>
      link('hasSubdomain', nameKey(name), 'subdomains4', { from: root, detail: `A variation of ${asset.value}` }),
    ),
    ...gapIn(guesses),
  ],
});
