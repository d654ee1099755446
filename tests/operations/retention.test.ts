import { jobHandlers } from '../../apps/worker/src/jobs/index.ts';
import { expect, test } from '../support/fixtures.ts';

/** Longer than anything is kept, so that four rounds make a year, and each must clear away the one before. */
const DAYS_A_ROUND = 100;

const HOUSEKEEPING = /^(prune-|tidy-|forget-|raise-|record-daily-totals)/;

/** Moves every date in the database back. */
async function letTimePass(db) {
  const tables = await db.$queryRaw`
    SELECT table_name::text AS name,
           string_agg(format('%1$I = %1$I - %2$L::interval', column_name, ${`${DAYS_A_ROUND} days`}::text), ', ') AS change
    FROM information_schema.columns JOIN pg_tables ON schemaname = table_schema AND tablename = table_name
    WHERE table_schema = 'public' AND udt_name IN ('timestamptz', 'date') AND table_name <> '_prisma_migrations' GROUP BY 1`;
  for (const { name, change } of tables) await db.$executeRawUnsafe(`UPDATE ${name} SET ${change}`);
}

/** How many rows these hold depends on the moment: they are for work that is planned or in progress, or for notices of it. */
const PASSING = ['lanes', 'rate_counts', 'worker_processes', 'deliveries', 'lookalike_searches'];

async function rowCounts(db) {
  const tables = await db.$queryRaw`SELECT tablename::text AS name FROM pg_tables WHERE schemaname = 'public'`;
  const counts = {};
  for (const { name } of tables.filter((table) => !PASSING.includes(table.name))) {
    // A scan that runs past the hour visits an address in two of them.
    const counted = name === 'visits' ? 'DISTINCT (address, now() - hour > $$1 day$$)' : '*';
    // Each round's scan is asked for by a person, and the audit log keeps that for good.
    const where = name === 'events' ? 'WHERE actor_id IS NULL' : '';
    [{ count: counts[name] }] = await db.$queryRawUnsafe(`SELECT count(${counted})::int FROM ${name} ${where}`);
  }
  return counts;
}

test('a year of rescans that find nothing new adds only daily totals and the record of each scan', async ({
  lab,
  product,
  tenant,
}) => {
  const { db, runtime } = product;
  const pages = { '/': '<title>Acme</title>', '/.git/HEAD': 'ref: refs/heads/main\n' };
  lab.host('acme.example').http({ headers: { Server: 'Apache/2.4.10' }, pages });
  const { id: firstScan, rootAssetId } = await tenant.scan();
  await db.sourceUse.updateMany({ data: { month: '2001-01' } });
  const rounds = [];

  while (rounds.length < 4) {
    await product.stopWorker();
    await letTimePass(db);
    // The proof of ownership and the schedule are not under test, and would start work of their own.
    await db.$executeRaw`UPDATE roots SET recheck_at = NULL, next_scan_at = now() + interval '1 day'`;
    await db.$executeRaw`UPDATE tasks SET due_at = NULL`;
    const { id } = await tenant.post('/scans', { rootAssetId });
    await product.startWorker();
    await tenant.untilScanned(id);
    for (const job of jobHandlers.filter(({ name }) => HOUSEKEEPING.test(name)))
      await job.run(runtime, {}, new AbortController().signal);
    rounds.push(await rowCounts(db));
  }

  // The first rounds also see issues fall overdue, which happens once.
  const [, , before, after] = rounds;
  const grown = Object.keys(after).filter((table) => after[table] > before[table]);
  expect(grown.toSorted()).toEqual(['daily_asset_counts', 'daily_grades', 'daily_issue_counts', 'scan_records']);
  expect((await tenant.list('/scans')).map(({ id }) => id)).toEqual([expect.any(String), firstScan]);
  expect(await db.sourceUse.count({ where: { month: '2001-01' } })).toBe(0);
  expect(await db.event.count({ where: { action: 'issue-opened' } })).toBe((await tenant.issues()).length);
});
