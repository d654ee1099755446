import { type LockedDb, rowsOf } from '@foreshore/db';
import { groupBy } from '@foreshore/shared/collections';
import type { Touched } from '../issues/index.ts';
import { type Found, joinShared, markEach, type NotPresent, SIGHTINGS_OF_TASK } from '../sightings/index.ts';
import { markFound } from './cves-of-ports.ts';
import type { Result } from './result.ts';
import { targetsOf } from './take-over.ts';

const CLEAN: NotPresent = { state: 'absent', reason: 'The check ran again and found nothing.' };
const SHARED: NotPresent = {
  state: 'withdrawn',
  reason: 'Another name has the very same fault, and one issue stands for both.',
};

interface Stored {
  issueId: string;
  placeId: string;
  definitionId: string;
  location: string;
  /** The task whose result bears on it. */
  taskId: string;
}

/** A task that is tried again in a moment has not come to anything yet. */
const sawNothing = ({ outcome, willRetry }: Result): boolean =>
  (outcome === 'failed' && !willRetry) || outcome === 'refused';

/** The sightings of each result's place. Where the site was not seen, also those of the probes that would have followed. */
function storedFor(db: LockedDb, results: Result[]): Promise<Stored[]> {
  const places = results.map((result) => ({
    ...result.task,
    assetId: result.task.asset.id,
    targets: targetsOf(result.task),
    withFollowers: result.isBlocked || sawNothing(result),
  }));
  const given = rowsOf(places, {
    id: 'uuid',
    assetId: 'uuid',
    probe: 'text',
    targets: 'text[]',
    address: 'text',
    withFollowers: 'bool',
  });
  return db.$queryRaw`
    WITH RECURSIVE looked AS (
      SELECT * FROM ${given}
      UNION
      SELECT looked.id, "assetId", p.id, targets, address, true FROM looked JOIN probes p ON p.follows = probe WHERE "withFollowers"
    )
    SELECT found.*, looked.id AS "taskId" FROM looked, LATERAL (
      SELECT s.issue_id AS "issueId", s.place_id AS "placeId", i.definition_id AS "definitionId", i.location
      FROM tasks t, ${SIGHTINGS_OF_TASK}
      WHERE t.tenant_id = ${db.tenantId}::uuid AND t.asset_id = "assetId" AND t.probe = looked.probe AND t.target = ANY(targets)
        AND (t.id = looked.id OR t.address IS NOT DISTINCT FROM looked.address) OFFSET 0) found`;
}

/** Undefined when the result found it again, or did not look for it. `joined` is what it found, at the issues that take it. */
function verdictOn({ definitionId, location }: Stored, result: Result, joined: Found[]): NotPresent | undefined {
  if (joined.some((one) => one.definitionId === definitionId && one.location === location)) return undefined;
  const check = result.checks[definitionId];
  if (check?.state === 'present' && check.findings.some((finding) => finding.location === location)) return SHARED;
  if (result.isBlocked || sawNothing(result))
    return { state: 'unknown', reason: result.problem ?? 'It could not be checked.' };
  if (check?.state === 'unknown' || check?.state === 'withdrawn') return check;
  return check && CLEAN;
}

const foundIn = ({ task, checks }: Result): Found[] =>
  Object.entries(checks).flatMap(([definitionId, check]) =>
    (check.state === 'present' ? check.findings : []).map((finding) => ({
      ...finding,
      assetId: task.asset.id,
      placeId: task.id,
      definitionId,
    })),
  );

/** Stores what the checks of some results found, did not find, and could not tell. */
export async function recordFindings(db: LockedDb, results: Result[]): Promise<Touched[]> {
  const telling = results.filter(
    (result) => result.isBlocked || sawNothing(result) || Object.keys(result.checks).length > 0,
  );
  if (telling.length === 0) return [];
  const stored = groupBy(await storedFor(db, telling), ({ taskId }) => taskId);
  const reporting = new Set(telling.map(({ task }) => task.id));
  const found = await joinShared(db, telling.flatMap(foundIn));
  const foundAt = groupBy(found, ({ placeId }) => placeId);

  const looks = telling.flatMap((result) =>
    (stored.get(result.task.id) ?? [])
      // A task that has a result of its own here speaks for itself.
      .filter(({ placeId, taskId }) => placeId === taskId || !reporting.has(placeId))
      .flatMap((sighting) => {
        const verdict = verdictOn(sighting, result, foundAt.get(result.task.id) ?? []);
        return verdict ? [{ ...sighting, ...verdict }] : [];
      }),
  );
  return [...(await markFound(db, found)), ...(await markEach(db, looks))];
}
