import { lockInventory, type TenantDb } from '@foreshore/db';
import type { Probe } from '@foreshore/scanner';
import { allows } from '@foreshore/shared/graph';
import { reassess } from '../graph/index.ts';
import { reconcileTouched } from '../issues/index.ts';
import { completeScans, planFollowOn, type Timing, wakeEngine, withUnfinishedFollowers } from '../schedule/index.ts';
import { releaseShared } from '../sightings/index.ts';
import { raiseUnknownVersionsAfter } from '../technologies/index.ts';
import { type AddressLimits, announceChanges, recordAssets } from './assets.ts';
import { weighCandidates } from './candidates.ts';
import { recordFindings } from './findings.ts';
import { recordKept } from './kept.ts';
import { announceLinkChanges } from './link-changes.ts';
import { recordLinks } from './links.ts';
import { recordPages } from './pages.ts';
import { withinQuota } from './quota.ts';
import type { Result } from './result.ts';
import { dropLostProtocols, placesGone, retire } from './retire.ts';
import { takeOverSoftware } from './take-over.ts';
import { settleTasks, stillHeld } from './tasks.ts';
import { recordTechnologies } from './technologies.ts';

interface Setting {
  limits: AddressLimits;
  probes: readonly Probe[];
  timing: Timing;
}

/** The one transaction that checks the lease, records, judges, adds the follow-on work and settles. */
export async function recordResults(
  tenantDb: TenantDb,
  { limits, probes, timing }: Setting,
  offered: Result[],
): Promise<void> {
  const db = await lockInventory(tenantDb);
  const results = await withinQuota(db, await stillHeld(db, offered));
  if (results.length === 0) return;

  const assets = await recordAssets(db, limits, results);
  const links = await recordLinks(db, results, assets.idOf);
  await weighCandidates(db, results, assets.idOf);
  await recordKept(db, probes, results);
  await recordPages(db, results);
  const lost = await dropLostProtocols(db, results);
  const changes = await reassess(db, [...assets.changedIds, ...links.changedIds, ...lost.changedIds]);
  await announceChanges(db, changes);
  if (links.hasChanged) await announceLinkChanges(db, results);

  const byChecks = await recordFindings(db, results);
  const { judged, touched: bySoftware } = await recordTechnologies(db, results);
  const takenOver = await takeOverSoftware(db, results);
  const gone = await placesGone(db, { results, changes, goneLinks: links.gone });
  await reconcileTouched(db, [
    ...byChecks,
    ...bySoftware,
    ...takenOver,
    ...(await retire(db, [...lost.retirements, ...gone])),
  ]);

  if (changes.some(({ before, after }) => !allows(after.access, before.access))) await releaseShared(db);

  for (const group of await settleTasks(db, await withUnfinishedFollowers(db, probes, judged), probes, timing))
    await planFollowOn(db, probes, { ...group, idOf: assets.idOf });
  await raiseUnknownVersionsAfter(
    db,
    results.map(({ task }) => task),
  );
  await completeScans(db);
  await wakeEngine(db);
}
