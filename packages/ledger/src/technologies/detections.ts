import { type LockedDb, rowsOf, sql, type Sql } from '@foreshore/db';
import { recordEvents } from '@foreshore/runtime/events';
import { isInexact } from '@foreshore/scanner/technologies';
import { groupBy, unique, uniqueBy } from '@foreshore/shared/collections';
import type { Detected } from '@foreshore/shared/scanning/facts';
import { insideOf } from '../graph/index.ts';
import { IS_CLOSED, type Touched } from '../issues/index.ts';
import { IS_LIVE, markWhere } from '../sightings/index.ts';
import { VERSION_UNKNOWN } from '../vulnerabilities/index.ts';
import { ensureBuilds } from './builds.ts';
import { changesBetween } from './changes.ts';
import { type Known, mayBeHidden } from './hidden.ts';
import { isMatched, markMatched, markUnmatched } from './issues.ts';
import { IS_THEIR_ISSUE, SIGHTED } from './joins.ts';
import { reviewStatements } from './statements.ts';
import { supersede } from './superseded.ts';

const REPLACED = { state: 'absent', reason: 'The affected version is no longer there.' } as const;
const NO_LONGER_UNKNOWN = { state: 'absent', reason: 'The version is now known, or the product is gone.' } as const;
const HIDDEN = { state: 'unknown', reason: 'The version could not be seen.' } as const;

/** All the technologies that one run of a task saw. */
export interface Detections {
  taskId: string;
  assetId: string;
  found: Detected[];
  /** False when the reply was one, such as an error page, from which absence proves nothing. */
  isComplete: boolean;
  /** For a site: the value of its port. What the port shows under any name is recorded there alone. */
  port?: string;
}

interface Stored extends Known {
  taskId: string;
  buildId: string;
  assetId: string;
}

const keyOf = ({ taskId, buildId }: Stored): string => `${taskId} ${buildId}`;

const storedOn = (db: LockedDb, assetIds: string[]): Promise<Stored[]> => db.$queryRaw`
  SELECT s.task_id AS "taskId", s.build_id AS "buildId", s.asset_id AS "assetId", t.name, t.version, s.method, s.place
  FROM ${SIGHTED} WHERE s.tenant_id = ${db.tenantId}::uuid AND s.asset_id = ANY(${assetIds}::uuid[])`;

/** Returns how to tell what a site adds to its port. The reports all have the same `insideOf`. */
async function beyondPorts(db: LockedDb, reports: Detections[]): Promise<(report: Detections) => Detected[]> {
  const ports = unique(reports.flatMap(({ port, found }) => (port && found.length > 0 ? [port] : [])));
  if (ports.length === 0) return ({ found }) => found;
  const rows = await db.$queryRaw<{ port: string; name: string; version: string }[]>`
    SELECT a.value AS port, t.name, t.version FROM ${SIGHTED} JOIN assets a ON a.tenant_id = s.tenant_id AND a.id = s.asset_id
    WHERE a.tenant_id = ${db.tenantId}::uuid AND a.value = ANY(${ports}::text[]) AND NOT s.is_hidden
      AND a.inside_of = ${insideOf(db, reports[0]?.assetId)}`;
  const byPort = groupBy(rows, ({ port }) => port);
  return ({ port = '', found }) =>
    found.filter(
      ({ name, version }) =>
        !byPort.get(port)?.some((there) => there.name === name && [there.version, ''].includes(version)),
    );
}

async function storeSeen(db: LockedDb, seen: (Detected & Stored)[]): Promise<void> {
  if (seen.length === 0) return;
  const given = rowsOf(seen, {
    taskId: 'uuid',
    buildId: 'uuid',
    assetId: 'uuid',
    method: 'text',
    place: 'text',
    evidence: 'text',
  });
  await db.$executeRaw`
    INSERT INTO technology_sightings (tenant_id, task_id, build_id, asset_id, method, place, evidence)
    SELECT ${db.tenantId}::uuid, "taskId", "buildId", "assetId", method, place, evidence FROM ${given}
    ON CONFLICT (tenant_id, task_id, build_id) DO UPDATE
    SET method = excluded.method, place = excluded.place, evidence = excluded.evidence, is_hidden = false, last_seen_at = now(),
        stated_until = NULL`;
}

/** Keeps those that may only be hidden, for as long as an issue rests on them, and returns them. The rest are forgotten. */
async function settleMissing(
  db: LockedDb,
  missing: (Stored & { mayRemain: boolean; isKept: boolean })[],
): Promise<Stored[]> {
  const given = rowsOf(missing, { taskId: 'uuid', buildId: 'uuid', mayRemain: 'bool', isKept: 'bool' });
  const isGiven = sql`s.tenant_id = ${db.tenantId}::uuid AND s.task_id = "taskId" AND s.build_id = "buildId"`;
  const hasIssues = sql`EXISTS (
    SELECT FROM build_matches m JOIN issues i ON ${IS_THEIR_ISSUE}
    WHERE m.tenant_id = s.tenant_id AND m.build_id = s.build_id AND NOT ${IS_CLOSED})`;
  await db.$executeRaw`
    DELETE FROM technology_sightings s USING ${given} WHERE ${isGiven} AND NOT "isKept" AND NOT ("mayRemain" AND ${hasIssues})`;
  const hidden = await db.$queryRaw<{ key: string }[]>`
    UPDATE technology_sightings s SET is_hidden = true FROM ${given} WHERE ${isGiven} AND ${hasIssues} RETURNING s.task_id || ' ' || s.build_id AS key`;
  const keys = new Set(hidden.map(({ key }) => key));
  return missing.filter((sighting) => keys.has(keyOf(sighting)));
}

/** What the technologies of some tasks now say of their issues. */
async function markIssues(db: LockedDb, reports: Detections[], seen: Stored[], hidden: Stored[]): Promise<Touched[]> {
  const idsOf = (some: { taskId: string }[]): Sql => sql`${unique(some.map(({ taskId }) => taskId))}::uuid[]`;
  const versioned = seen.filter(({ version }) => version !== '');
  const versionless = seen.filter(({ version }) => version === '');
  const isOnlyHidden = sql`s.place_id = ANY(${idsOf(hidden)}) AND ${isMatched()} AND NOT ${isMatched(sql`NOT seen.is_hidden`)}`;
  // Finding it absent once more closes an issue that a person reopened, so that takes a look which could have shown it.
  const couldHaveShown = sql`
    s.place_id = ANY(${idsOf(reports.filter(({ isComplete }) => isComplete))})
    AND s.place_id || i.product <> ALL(${versionless.map(({ taskId, name }) => taskId + name)}::text[])`;
  const wasLookedFor = sql`s.place_id = ANY(${idsOf(reports)}) AND (${IS_LIVE} OR ${couldHaveShown})`;
  return [
    ...(versioned.length > 0 ? await markMatched(db, sql`s.task_id = ANY(${idsOf(versioned)})`) : []),
    ...(hidden.length > 0 ? await markWhere(db, isOnlyHidden, HIDDEN) : []),
    ...(await markUnmatched(db, sql`${wasLookedFor} AND i.definition_id <> ${VERSION_UNKNOWN}`, REPLACED)),
  ];
}

/** Follows up sightings that came or went beside others of the same product. */
async function settleRivals(db: LockedDb, reports: Detections[], before: Stored[], seen: Stored[]): Promise<Touched[]> {
  const touched: Touched[] = [];
  if (before.some(({ method }) => method === 'statement')) {
    const taskIds = reports.filter(({ isComplete }) => isComplete).map(({ taskId }) => taskId);
    touched.push(
      ...(await reviewStatements(db, { taskIds, nowKnown: seen.filter(({ version }) => !isInexact(version)) })),
    );
  }
  const rivals = Array.from(groupBy([...before, ...seen], ({ assetId, name }) => `${assetId} ${name}`).values())
    .filter((alike) => alike.some(({ version }) => version !== alike[0]?.version))
    .flat();
  if (rivals.length > 0) touched.push(...(await supersede(db, unique(rivals.map(({ assetId }) => assetId)))));

  const wereInexact = before.filter(({ version }) => isInexact(version)).map(({ taskId }) => taskId);
  if (wereInexact.length === 0) return touched;
  const wasUnknown = sql`s.place_id = ANY(${unique(wereInexact)}::uuid[]) AND i.definition_id = ${VERSION_UNKNOWN} AND ${IS_LIVE}`;
  return [...touched, ...(await markUnmatched(db, wasUnknown, NO_LONGER_UNKNOWN))];
}

/** Records what tasks saw, and the sightings of the issues that follow. Also says, by task, why some could not be checked. */
export async function recordDetections(
  db: LockedDb,
  reports: Detections[],
): Promise<{ gaps: Map<string, string>; touched: Touched[] }> {
  const assetIds = unique(reports.map(({ assetId }) => assetId));
  const before = await storedOn(db, assetIds);
  const ownOf = await beyondPorts(db, reports);
  const buildOf = await ensureBuilds(db, reports.flatMap(ownOf));
  const seen = uniqueBy(
    reports.flatMap((report) =>
      ownOf(report).map((detected) => ({
        ...detected,
        taskId: report.taskId,
        assetId: report.assetId,
        buildId: buildOf(detected),
      })),
    ),
    keyOf,
  );

  const seenKeys = new Set(seen.map(keyOf));
  const byTask = groupBy(
    before.filter(({ method }) => method !== 'statement'),
    ({ taskId }) => taskId,
  );
  const missing = reports.flatMap(({ taskId, found, isComplete }) => {
    const earlier = byTask.get(taskId) ?? [];
    return earlier
      .filter((old) => !seenKeys.has(keyOf(old)))
      .map((old) => ({
        ...old,
        mayRemain: mayBeHidden(old, earlier, found),
        isKept: !isComplete && !found.some(({ name }) => name === old.name),
      }));
  });

  await storeSeen(db, seen);
  const hidden = missing.length > 0 ? await settleMissing(db, missing) : [];
  const touched = [
    ...(await settleRivals(db, reports, before, seen)),
    ...(await markIssues(db, reports, seen, hidden)),
  ];
  const after = missing.length > 0 ? await storedOn(db, assetIds) : [...before, ...seen];
  await recordEvents(db, changesBetween(before, after));

  const gaps = Array.from(
    groupBy(hidden, ({ taskId }) => taskId),
    ([taskId, ofTask]): [string, string] => [
      taskId,
      `The version of ${unique(ofTask.map(({ name }) => name)).join(' and ')} could not be seen, so its CVEs were not checked.`,
    ],
  );
  return { gaps: new Map(gaps), touched };
}

/** Returns the issues of other tasks' sightings that these had superseded. */
export async function forgetDetections(db: LockedDb, taskIds: string[]): Promise<Touched[]> {
  const forgotten = await db.$queryRaw<{ assetId: string }[]>`
    DELETE FROM technology_sightings WHERE tenant_id = ${db.tenantId}::uuid AND task_id = ANY(${taskIds}::uuid[])
    RETURNING asset_id AS "assetId"`;
  return forgotten.length > 0 ? supersede(db, unique(forgotten.map(({ assetId }) => assetId))) : [];
}
