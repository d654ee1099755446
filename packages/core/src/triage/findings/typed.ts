import { randomUUID } from 'node:crypto';
import { type LockedDb, lockInventory, sql, type TenantDb } from '@foreshore/db';
import {
  addReportedAssets,
  endReported,
  planReported,
  recordReported,
  withdrawReported,
} from '@foreshore/ledger/imports';
import { keepingSevereRisks, reconcileTouched } from '@foreshore/ledger/issues';
import { invalid, notFound } from '@foreshore/shared/errors';
import { type TypedFinding, typedFinding, type TypedFindingView } from '@foreshore/shared/schemas/findings';
import { ratingOf } from '@foreshore/shared/severity';
import { z } from 'zod';
import { lines, locate, scoreFor } from './formats/scan.ts';
import { placerFor } from './placement.ts';
import { sightingsFor, tidied } from './reported.ts';

// A finding that a person types in is a sighting whose place has the finding's id, and which keeps what was typed.

const storedTarget = z.object({ typed: typedFinding });

type Stored = TypedFindingView & { checkedAt: Date };

export async function getTypedFinding(db: TenantDb, id: string): Promise<Stored> {
  const sighting = await db.sighting.findFirst({
    where: { tenantId: db.tenantId, placeId: id, state: { not: 'withdrawn' } },
  });
  const typed = storedTarget.safeParse(sighting?.target).data?.typed;
  if (!sighting || !typed) throw notFound('Finding');
  return { ...typed, id: sighting.placeId, issueId: sighting.issueId, checkedAt: sighting.checkedAt };
}

async function save(db: LockedDb, id: string, given: TypedFinding, before?: Stored): Promise<TypedFindingView> {
  const { name, rating, score, cveId, description, solution, source, isFixed } = given;
  if (score !== null && ratingOf(score) !== rating)
    throw invalid('score', `A score of ${score} is ${ratingOf(score)}, not ${rating}.`);
  const { host, port, location } = locate(given.target);
  const claim = { ...host, port, isOfSite: true };
  const placed = (await placerFor(db, [claim]))(claim);
  if ('reason' in placed) throw invalid('target', `${placed.label} is outside this tenant's scope. ${placed.reason}`);

  const finding = tidied({
    check: id,
    // A CVE's issue has the feeds' description, so this one goes with the evidence.
    evidence: lines(cveId !== null && description, given.evidence),
    title: name,
    description,
    solution,
    score: score ?? scoreFor(rating),
    cves: cveId ? [cveId] : [],
    port,
    location,
    isOfSite: true,
  });
  const typed = { ...given, evidence: tidied({ ...finding, evidence: given.evidence }).evidence };
  // An edit is no new sighting, which would undo a person's "fixed" on the issue.
  const seenAt = before && (isFixed || !before.isFixed) ? before.checkedAt : new Date();
  const target = { name: placed.name, address: placed.address, typed };
  const sightings = sightingsFor(finding, { tenantId: db.tenantId, source, seenAt, target });

  const hasMoved = before !== undefined && (before.target !== given.target || before.cveId !== cveId);
  const former = hasMoved
    ? await withdrawReported(db, sql`s.place_id = ${id}::uuid`, 'Its target or its CVE was changed.')
    : [];
  await addReportedAssets(
    db,
    placed.missing.map((asset) => ({ ...asset, detail: source })),
  );
  const planned = await planReported(
    db,
    sightings.map((one) => ({ ...one, placeId: id })),
  );
  const touched = await recordReported(db, planned);
  const fixedAt = before?.isFixed ? seenAt : new Date();
  if (isFixed) await endReported(db, [{ placeId: id, at: fixedAt }], 'A person closed the finding.');
  await reconcileTouched(db, [...former, ...touched]);
  return getTypedFinding(db, id);
}

export const addTypedFinding = async (db: TenantDb, given: TypedFinding): Promise<TypedFindingView> =>
  save(await lockInventory(db), randomUUID(), given);

export async function replaceTypedFinding(
  tenantDb: TenantDb,
  id: string,
  given: TypedFinding,
): Promise<TypedFindingView> {
  const db = await lockInventory(tenantDb);
  const before = await getTypedFinding(db, id);
  return keepingSevereRisks(db, () => save(db, before.id, given, before));
}

export async function withdrawTypedFinding(tenantDb: TenantDb, id: string): Promise<void> {
  const db = await lockInventory(tenantDb);
  await getTypedFinding(db, id);
  const touched = await withdrawReported(db, sql`s.place_id = ${id}::uuid`, 'A person withdrew the finding.');
  await keepingSevereRisks(db, () => reconcileTouched(db, touched));
}
