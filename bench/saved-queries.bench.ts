import { READY_QUERIES, tendQueries } from '@foreshore/core/inventory/saved';
import { systemDb } from '@foreshore/db/system';
import { TENANTS, withCrowd } from './support/crowd.ts';
import { report } from './support/measure.ts';
import { plantSearchable } from './support/searchable.ts';

await withCrowd(async ({ runtime }) => {
  const db = systemDb(runtime.database);
  await plantSearchable(db);
  const tenants = await db.tenant.findMany({ where: { assets: { some: {} } } });
  // They only notify, so that an installation that is kept stays as the other benchmarks expect it.
  await db.savedQuery.createMany({
    data: tenants.flatMap(({ id }) =>
      READY_QUERIES.map(({ name, query, notify }) => ({ tenantId: id, name, query, notify })),
    ),
  });

  async function round(label: string): Promise<void> {
    const began = performance.now();
    await tendQueries(runtime);
    report(label, Math.round(performance.now() - began), 'ms');
  }

  try {
    console.log(`The library's ${READY_QUERIES.length} queries in each of ${TENANTS} tenants`);
    await round('taking in what matches already');
    await db.savedQuery.updateMany({ data: { restsUntil: null } });
    await round('a round in which nothing is due');
    await db.savedQuery.updateMany({ data: { restsUntil: null, checkedAt: null } });
    await round('the hourly check of all');
    report('matches', await db.queryMatch.count(), '');
    report('queries that could not act', await db.savedQuery.count({ where: { problem: { not: null } } }), '');
  } finally {
    await db.savedQuery.deleteMany();
  }
});
