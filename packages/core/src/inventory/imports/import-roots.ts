import { lockInventory, type TenantDb } from '@foreshore/db';
import type { AssetKey } from '@foreshore/shared/graph';
import type { ImportedRow, ImportResult } from '@foreshore/shared/schemas/imports';
import { addToScope, explainStanding, identityOf, requireRoomFor, standingsOf } from '../roots/index.ts';
import type { Entries, Entry } from './entry.ts';
import { scopeOf } from './scope.ts';

const keysOf = (entries: Entry[]): AssetKey[] =>
  entries.flatMap(({ reading }) => ('key' in reading ? [reading.key] : []));

/** Adds the entries that are sound and new, in one step. Those outside the verified roots wait for verification. */
export async function importRoots(
  db: TenantDb,
  { entries, notes }: Entries,
  dryRun: boolean,
  fileName?: string,
): Promise<ImportResult> {
  const locked = dryRun ? undefined : await lockInventory(db);
  const standings = await standingsOf(db, keysOf(entries));
  const scopeFor = await scopeOf(db, keysOf(entries));
  const firstRows = new Map<string, number>();

  function verdictOn({ row, reading, needsVerifiedRoot }: Entry): Pick<ImportedRow, 'status' | 'reason'> {
    if ('problem' in reading) return { status: 'refused', reason: reading.problem };
    const identity = identityOf(reading.key);
    if (firstRows.has(identity)) return { status: 'duplicate', reason: `The same as row ${firstRows.get(identity)}.` };
    firstRows.set(identity, row);
    const standing = standings.get(identity);
    const why = standing && explainStanding(standing);
    if (why && standing.kind !== 'within') return { status: 'existing', reason: why };
    const { isBarred, reason } = scopeFor(reading.key);
    if (standing && isBarred) return { status: 'refused', reason: reason ?? null };
    if (!standing && needsVerifiedRoot)
      return { status: 'refused', reason: `${reason} Import the file again once its domain is verified.` };
    return { status: 'new', reason: [reading.note, why].filter(Boolean).join(' ') || null };
  }

  const judged = entries.map((entry) => ({ ...entry, ...verdictOn(entry) }));
  const fresh = keysOf(judged.filter(({ status }) => status === 'new'));
  if (dryRun) await requireRoomFor(db, fresh.filter((key) => !standings.has(identityOf(key))).length);
  const added = new Map(
    (locked ? await addToScope(locked, fresh, standings, { method: 'import', detail: fileName }) : []).map((asset) => [
      identityOf(asset),
      asset.id,
    ]),
  );

  const counts = { new: 0, existing: 0, duplicate: 0, refused: 0 };
  for (const { status } of judged) counts[status]++;
  const rows = judged.map(({ reading, ...row }): ImportedRow => {
    if ('problem' in reading) return { ...row, type: null, value: null, partOf: null, assetId: null };
    const identity = identityOf(reading.key);
    const standing = standings.get(identity);
    const partOf = standing && standing.kind !== 'root' ? standing.root.value : null;
    return { ...row, ...reading.key, partOf, assetId: (row.status === 'new' && added.get(identity)) || null };
  });
  return { dryRun, counts, notes, rows };
}
