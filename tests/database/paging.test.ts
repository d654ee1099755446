import { pageOfIds, sql } from '@foreshore/db';
import { NO_PROBES } from '../inventory/scene.ts';
import { test as base, expect } from '../support/fixtures.ts';

const test = base.extend({ options: NO_PROBES });

const SIZE = 700;

test('every short cut to a page gives the page that sorting the whole list does', async ({ product: { db } }) => {
  // One list is short enough to be gathered, and the other is not.
  for (const total of [2000, 20_500]) {
    const source = sql`(SELECT n::text AS id, greatest(0, n % 40 - 36) AS rank FROM generate_series(1, ${total}::int) n) rows WHERE true`;
    const parts = await db.$queryRaw`SELECT rank, count(*)::int AS total FROM ${source} GROUP BY 1 ORDER BY 1`;
    const shortCuts = [
      {},
      { isLikelyShort: true },
      { isWalked: true },
      { highest: { source: sql`${source} AND rank > 0`, keys: [sql`rank`] } },
      { parts: async () => parts.map((part) => ({ ...part, source: sql`${source} AND rank = ${part.rank}` })) },
    ];
    const ascending = (await db.$queryRaw`SELECT id FROM ${source} ORDER BY rank, id`).map(({ id }) => id);
    const last = Math.ceil(total / SIZE);

    for (const [orderBy, all] of Object.entries({ rank: ascending, '-rank': ascending.toReversed() })) {
      for (const page of new Set([1, 3, last - 2, last, last + 1])) {
        for (const shortCut of shortCuts) {
          const query = { source, id: sql`id`, sortKeys: { rank: sql`rank` }, ...shortCut };
          expect(await pageOfIds(db, query, { orderBy, page, size: SIZE }), Object.keys(shortCut).join()).toEqual({
            ids: all.slice((page - 1) * SIZE, page * SIZE),
            total,
          });
        }
      }
    }
  }
});
