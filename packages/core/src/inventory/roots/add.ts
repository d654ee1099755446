import { randomBytes } from 'node:crypto';
import { lockInventory, rowsOf, type LockedDb, type TenantDb } from '@foreshore/db';
import { requireUnlocked } from '@foreshore/ledger/policy';
import { applyScanPolicy } from '@foreshore/ledger/schedule';
import { recordEvents } from '@foreshore/runtime/events';
import { conflict, UserError } from '@foreshore/shared/errors';
import type { EventAction } from '@foreshore/shared/events';
import { type AssetKey, OUTSIDE, type ScanMode } from '@foreshore/shared/graph';
import { MAX_ROOTS, type NewRoot } from '@foreshore/shared/schemas/roots';
import { plural } from '@foreshore/shared/text';
import { readRoot, type RootType } from '@foreshore/shared/values/roots';
import { addMembers, type Provenance } from './members.ts';
import { type AssetRef, explainStanding, identityOf, type Standing, standingsOf } from './standings.ts';

function rootFrom(text: string, type: RootType, field: string): { key: AssetKey; note?: string } {
  const reading = readRoot(text, type);
  if ('key' in reading) return reading;
  throw new UserError('UNPROCESSABLE_CONTENT', 'The provided root asset has invalid format.', {
    [field]: reading.problem,
  });
}

export const rootDomainFrom = (text: string, field = 'value'): string => rootFrom(text, 'domain', field).key.value;

export async function requireRoomFor(db: TenantDb, count: number): Promise<void> {
  const total = count + (await db.root.count({ where: { tenantId: db.tenantId } }));
  const { maxRoots } = await db.tenant.findUniqueOrThrow({ where: { id: db.tenantId } });
  const limit = Math.min(MAX_ROOTS, maxRoots ?? MAX_ROOTS);
  if (count > 0 && total > limit)
    throw conflict(`That would make ${plural(total, 'root asset')}. The limit is ${limit.toLocaleString('en')}.`);
}

/**
 * Makes roots that wait for verification, and returns them. An asset that is already known becomes the root. The keys
 * are distinct and none is a root yet.
 */
export async function addRoots(
  db: LockedDb,
  keys: (AssetKey & { insideOf?: string })[],
  { scanMode = 'inherit', action = 'root-asset-added' }: { scanMode?: ScanMode; action?: EventAction } = {},
): Promise<AssetRef[]> {
  if (keys.length === 0) return [];
  await requireRoomFor(db, keys.length);
  const given = rowsOf(
    keys.map((key) => ({ ...key, insideOf: key.insideOf ?? OUTSIDE, token: randomBytes(20).toString('hex') })),
    { type: 'asset_type', value: 'text', insideOf: 'uuid', token: 'text' },
  );
  const roots = await db.$queryRaw<AssetRef[]>`
    WITH wanted AS (SELECT * FROM ${given}), written AS (
      INSERT INTO assets AS a (tenant_id, type, value, inside_of, is_root, scan_mode)
      SELECT ${db.tenantId}::uuid, type, value, "insideOf", true, ${scanMode}::scan_mode FROM wanted
      ON CONFLICT (tenant_id, value, type, inside_of) DO UPDATE
      SET is_root = true, scan_mode = excluded.scan_mode, marked_false_positive = false, last_seen_at = now(),
          created_at = CASE a.standing WHEN 'inventory' THEN a.created_at ELSE now() END
      RETURNING id, type, value, inside_of AS "insideOf"
    ), rooted AS (
      INSERT INTO roots (tenant_id, asset_id, verification_token, location_id)
      SELECT ${db.tenantId}::uuid, id, token, nullif("insideOf", ${OUTSIDE}::uuid) FROM written JOIN wanted USING (type, value, "insideOf")
    )
    SELECT id, type, value FROM written`;
  await applyScanPolicy(db, { assetIds: roots.map(({ id }) => id) });
  await recordEvents(
    db,
    roots.map(({ id }) => ({ action, assetId: id })),
  );
  return roots;
}

/** Makes roots of the keys that have no standing, and adds those within a verified root to it. The keys are distinct. */
export async function addToScope(
  db: LockedDb,
  keys: AssetKey[],
  standings: Map<string, Standing>,
  provenance?: Provenance,
): Promise<AssetRef[]> {
  const roots = keys.filter((key) => !standings.has(identityOf(key)));
  const members = keys.flatMap((key) => {
    const standing = standings.get(identityOf(key));
    return standing?.kind === 'within' ? [{ ...key, rootId: standing.root.id }] : [];
  });
  return [...(await addRoots(db, roots)), ...(await addMembers(db, members, provenance))];
}

const PAUSED_NOTE = 'It was part of another root asset, and now waits for its own verification.';

/** Adds what someone typed as a root, or as an asset of a verified root. The notes say what they may not expect. */
export async function addRoot(
  tenantDb: TenantDb,
  { type, value, isSeparate, insideOf }: NewRoot & { insideOf?: string },
  scanMode?: ScanMode,
): Promise<{ id: string; notes: string[] }> {
  const { key, note } = rootFrom(value, type, 'value');
  const db = await lockInventory(tenantDb);
  const standing = (await standingsOf(db, [key], insideOf)).get(identityOf(key));
  if (standing?.kind === 'root') throw conflict(`${key.value} is a root asset already.`);

  // As a root of its own it would wait for verification, and so stop being scanned.
  if (standing && isSeparate) await requireUnlocked(db, 'scope');

  const reply = (id: string | undefined, more?: string): { id: string; notes: string[] } => {
    if (!id) throw new Error('The asset was not written');
    return { id, notes: [note, more].filter((text) => text !== undefined) };
  };
  if (!standing || isSeparate)
    return reply((await addRoots(db, [{ ...key, insideOf }], { scanMode }))[0]?.id, standing && PAUSED_NOTE);
  const why = explainStanding(standing);
  if (standing.kind === 'within')
    return reply((await addMembers(db, [{ ...key, rootId: standing.root.id }]))[0]?.id, why);
  if (!standing.assetId) throw conflict(why);
  return reply(standing.assetId, why);
}

export const addRootDomain = async (db: TenantDb, text: string, scanMode?: ScanMode): Promise<string> =>
  (await addRoot(db, { type: 'domain', value: text }, scanMode)).id;
