import { type LockedDb, sql, type TenantDb } from '@foreshore/db';
import { addReportedAssets, endReported, planReported, recordReported } from '@foreshore/ledger/imports';
import { reconcileTouched } from '@foreshore/ledger/issues';
import { IS_LIVE } from '@foreshore/ledger/sightings';
import type { FindingRow, FindingStatus } from '@foreshore/shared/schemas/findings';
import { ratingOf } from '@foreshore/shared/severity';
import { truncate } from '@foreshore/shared/text';
import type { ImportedTarget } from './coverage.ts';
import type { ScannedHost } from './formats/scan.ts';
import { type Claim, placerFor } from './placement.ts';
import type { ScanFile, SpooledFinding } from './read-file.ts';
import { type ImportedFinding, placeOf, sightingsFor } from './reported.ts';
import { describeTarget, type Outcome } from './tally.ts';

// Each step is one short transaction. It may be run again, so it changes nothing but the database.

/** A file that has been read, and is being recorded. */
export interface Loading {
  source: string;
  file: ScanFile;
  /** The places of the findings that earlier steps took. */
  reported: Set<string>;
  /** The places of earlier imports' findings that the file lists again, and that are now left out. */
  refused: Set<string>;
  /** Whether a newer scan by this source has looked for a finding since then. */
  isSuperseded: (target: ImportedTarget, at: number) => boolean;
}

/** `locked` is absent in a preview. */
export interface Handles {
  db: TenantDb;
  locked?: LockedDb;
}

const OUTDATED = 'A later scan has looked there since.';

const cveIn = (definitionId: string): string | null => (definitionId.startsWith('CVE-') ? definitionId : null);

function rowOf(
  finding: Pick<ImportedFinding, 'target' | 'definitionId' | 'score' | 'location'>,
  status: FindingStatus,
  more: Partial<FindingRow> = {},
): FindingRow {
  const { target, definitionId, score, location } = finding;
  return {
    status,
    name: target.title,
    cveId: cveIn(definitionId),
    rating: ratingOf(score),
    target: location.includes('://') ? location : describeTarget(target),
    reason: status === 'outdated' ? OUTDATED : null,
    issueId: null,
    ...more,
  };
}

/** Lists the hosts that are left out, and adds the open ports of the others. */
export async function recordHosts(
  { db, locked }: Handles,
  { source }: Loading,
  hosts: ScannedHost[],
): Promise<Partial<Outcome>> {
  const claims = hosts.flatMap((host) => [
    { ...host, port: undefined, service: '' },
    ...(host.openPorts ?? []).map((open) => ({ ...host, ...open })),
  ]);
  const place = await placerFor(db, claims);
  const outcome: Omit<Outcome, 'rows'> = { leftOut: [], added: [] };
  for (const claim of claims) {
    const placed = place(claim);
    if ('reason' in placed) outcome.leftOut.push({ target: placed.label, reason: placed.reason, findings: 0 });
    else if (claim.port) {
      const seen = claim.service ? `${source}: ${truncate(claim.service, 100)}` : source;
      outcome.added.push(
        ...placed.missing.map((asset) => ({ ...asset, detail: asset.type === 'port' ? seen : source })),
      );
    }
  }
  if (locked) await addReportedAssets(locked, outcome.added);
  return outcome;
}

/** Where an earlier import may have put a finding that is left out now. The scan did see it, so it is not closed there. */
function formerPlacesOf(finding: Omit<ImportedFinding, 'placeId'>, claim: Claim): string[] {
  return [claim.name ?? claim.alias, undefined].flatMap((name) =>
    [claim.address, undefined].map((address) => placeOf({ ...finding, target: { ...finding.target, name, address } })),
  );
}

async function sightedAmong(db: TenantDb, placeIds: string[]): Promise<string[]> {
  if (placeIds.length === 0) return [];
  const where = { tenantId: db.tenantId, placeId: { in: placeIds } };
  return (await db.sighting.findMany({ where, select: { placeId: true } })).map(({ placeId }) => placeId);
}

export async function recordFindings(
  { db, locked }: Handles,
  { source, file, reported, isSuperseded }: Loading,
  findings: SpooledFinding[],
): Promise<Outcome & { places: Set<string>; refusedPlaces: string[] }> {
  const {
    format,
    settings: { portSetting, checkSetting },
  } = file;
  const claims = findings.flatMap((finding) => {
    const host = file.hosts[finding.host];
    const { port, protocol, isOfSite } = finding;
    return host ? { ...host, address: host.address ?? finding.address, port, protocol, isOfSite, finding } : [];
  });
  const place = await placerFor(db, claims);
  const outcome: Outcome = { rows: [], leftOut: [], added: [] };
  const places = new Set<string>();
  const formerPlaces: string[] = [];
  const current: ImportedFinding[] = [];

  for (const claim of claims) {
    const placed = place(claim);
    const { name, address } = 'reason' in placed ? { name: claim.name ?? claim.label, address: undefined } : placed;
    const target = { name, address, format, portSetting, checkSetting };
    const sightings = sightingsFor(claim.finding, {
      tenantId: db.tenantId,
      source,
      seenAt: new Date(claim.at ?? 0),
      target,
    });
    if ('reason' in placed) {
      outcome.leftOut.push({ target: placed.label, reason: placed.reason, findings: sightings.length });
      outcome.rows.push(...sightings.map((one) => rowOf(one, 'refused', { reason: placed.reason })));
      formerPlaces.push(...sightings.flatMap((one) => formerPlacesOf(one, claim)));
      continue;
    }
    const before = current.length;
    for (const one of sightings) {
      const placeId = placeOf(one);
      if (reported.has(placeId) || places.has(placeId)) outcome.rows.push(rowOf(one, 'duplicate'));
      else if (isSuperseded(one.target, one.seenAt.getTime())) outcome.rows.push(rowOf(one, 'outdated'));
      else current.push({ ...one, placeId });
      places.add(placeId);
    }
    if (current.length > before) outcome.added.push(...placed.missing.map((asset) => ({ ...asset, detail: source })));
  }

  const refusedPlaces = await sightedAmong(db, formerPlaces);
  const planned = await planReported(db, current);
  const issueIds = new Map(planned.map(({ placeId, issueId }) => [placeId, issueId]));
  if (locked) {
    await addReportedAssets(locked, outcome.added);
    const touched = await recordReported(
      locked,
      planned.filter((one) => one.outcome !== 'outdated'),
    );
    await reconcileTouched(locked, touched);
    for (const { placeId, id } of touched) issueIds.set(placeId, id);
  }
  const rows = planned.map((one) => rowOf(one, one.outcome, { issueId: issueIds.get(one.placeId) ?? null }));
  return { ...outcome, rows: [...rows, ...outcome.rows], places, refusedPlaces };
}

export interface Sighted extends Pick<
  ImportedFinding,
  'placeId' | 'target' | 'definitionId' | 'score' | 'location' | 'seenAt'
> {
  issueId: string;
}

const CLOSING_PAGE = 2000;

/** Closes what the scan would have seen and did not report, among the source's next findings. Gives the last that it read. */
export async function closeMissing(
  { db, locked }: Handles,
  { source, reported, refused, isSuperseded }: Loading,
  coveredAt: (target: ImportedTarget) => number | undefined,
  after?: Sighted,
): Promise<{ rows: FindingRow[]; last?: Sighted }> {
  const isNext = after
    ? sql`s.issue_id >= ${after.issueId}::uuid AND (s.issue_id, s.place_id) > (${after.issueId}::uuid, ${after.placeId}::uuid)`
    : sql`true`;
  const sighted = await db.$queryRaw<Sighted[]>`
    SELECT s.issue_id AS "issueId", s.place_id AS "placeId", s.target, s.checked_at AS "seenAt", i.*
    FROM sightings s, LATERAL (
      SELECT definition_id AS "definitionId", score, location FROM issues WHERE tenant_id = s.tenant_id AND id = s.issue_id OFFSET 0) i
    WHERE s.tenant_id = ${db.tenantId}::uuid AND s.source = ${source} AND ${IS_LIVE} AND ${isNext}
    ORDER BY s.issue_id, s.place_id LIMIT ${CLOSING_PAGE}`;
  const gone = sighted.flatMap((one) => {
    const at = reported.has(one.placeId) || refused.has(one.placeId) ? undefined : coveredAt(one.target);
    return at && at >= one.seenAt.getTime() && !isSuperseded(one.target, at) ? { ...one, at: new Date(at) } : [];
  });
  if (locked && gone.length > 0)
    await reconcileTouched(locked, await endReported(locked, gone, `A later scan by ${source} did not find it.`));
  return {
    rows: gone.map((one) => rowOf(one, 'closed', { issueId: one.issueId })),
    last: sighted[CLOSING_PAGE - 1],
  };
}
