import { sql, type LockedDb } from '@foreshore/db';
import type { Runtime } from '@foreshore/runtime';
import type { Probe } from '@foreshore/scanner';
import { unique } from '@foreshore/shared/collections';
import { factsOf } from '@foreshore/shared/scanning/facts';
import { originsOf } from '../../origins/index.ts';
import type { AssetIds } from '../../record/assets.ts';
import type { Result } from '../../record/result.ts';
import type { ScheduledProbe } from '../probe.ts';
import { type RunningScan, schedule } from './add.ts';
import { forgetDeadNames } from './dead-names.ts';
import { assetsWhere, place, type PlannedAsset, type PlannedTask, tasksForAssets } from './placements.ts';
import { sitesOf } from './sites.ts';

function followersOf(probes: readonly Probe[], { task, followers }: Result): PlannedTask[] {
  return probes.filter(({ id }) => followers.includes(id)).flatMap((probe) => place(probe, task));
}

/** Takes out the followers that have nothing to do on this installation. */
export async function withoutIdleFollowers(
  runtime: Runtime,
  probes: readonly ScheduledProbe[],
  results: Result[],
): Promise<Result[]> {
  const idle = new Set<string>();
  for (const probe of probes) {
    if (probe.isIdle && results.some(({ followers }) => followers.includes(probe.id)) && (await probe.isIdle(runtime)))
      idle.add(probe.id);
  }
  return results.map((result) => ({ ...result, followers: result.followers.filter((id) => !idle.has(id)) }));
}

/** Schedules what results lead to, as part of the scan that they settled, if any, and drops the names that lead nowhere. */
export async function planFollowOn(
  db: LockedDb,
  probes: readonly Probe[],
  { results, idOf, scan }: { results: Result[]; idOf: AssetIds; scan?: RunningScan },
): Promise<void> {
  const subjectsWith = (test: (result: Result) => boolean): string[] =>
    results.filter(test).map(({ task }) => task.asset.id);
  const nameIds = subjectsWith(({ facts }) => factsOf(facts, 'existence').some(({ exists }) => exists));
  const portIds = subjectsWith(({ facts }) =>
    factsOf(facts, 'metadata').some(({ name, of }) => name === 'port' && !of),
  );
  const links = results.flatMap(({ facts }) => factsOf(facts, 'link'));
  const spannedIds = links.filter(({ relation }) => relation === 'spans').map(({ to }) => idOf(to));

  const reachedIds = unique([...nameIds, ...links.map(({ to }) => idOf(to))]);
  // An address that is a root has scans of its own, which a range around it does not repeat.
  const isReached = sql`id = ANY(${reachedIds}::uuid[]) AND NOT (is_root AND id = ANY(${spannedIds}::uuid[]))`;
  const reached = reachedIds.length > 0 ? await assetsWhere(db, isReached) : [];
  // Names of another root, or beside the one host that is scanned, have scans of their own. The new ones get a first look.
  const isOthers = ({ type, value, rootAssetId }: PlannedAsset): boolean =>
    type === 'domain' && (rootAssetId !== scan?.rootAssetId || (scan.host !== null && value !== scan.host));
  const confirmed = new Set(nameIds);
  const sites = await sitesOf(db, { nameIds, portIds, since: scan?.startedAt ?? new Date(0) });
  const siteProbes = probes.filter(({ accepts, after }) => accepts === 'site' && !after);
  const listedIds = links.filter(({ relation }) => relation === 'lists').map(({ to }) => idOf(to));
  const origins = await originsOf(db, [...nameIds, ...listedIds]);
  const originProbes = probes.filter(({ asksOrigins }) => asksOrigins);

  await schedule(db, tasksForAssets(probes, reached.filter(isOthers), confirmed));
  await schedule(
    db,
    [
      ...tasksForAssets(
        probes,
        reached.filter((asset) => !isOthers(asset)),
        confirmed,
      ),
      ...sites.flatMap((site) => siteProbes.flatMap((probe) => place(probe, site))),
      ...origins.flatMap((origin) => originProbes.flatMap((probe) => place(probe, origin))),
      ...results.flatMap((result) => followersOf(probes, result)),
    ],
    scan,
  );
  await forgetDeadNames(db, results);
}
