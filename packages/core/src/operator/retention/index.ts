import type { Transaction } from '@foreshore/db';
import { monthStart } from '@foreshore/shared/periods';
import { RECORD_MONTHS } from '@foreshore/shared/schemas/reports';
import { ago, days } from '@foreshore/shared/time';

const RETENTION = days(90);

/** For the history of imported findings. Each source keeps its latest scan, so that an older file cannot undo it. */
const IMPORT_RETENTION = days(365);

/**
 * Drops what every rescan leaves behind even when nothing has changed. A root keeps its first scan and its last completed
 * one, which its progress and coverage are read from. Changes, and what people did, are kept for good.
 */
export async function pruneScanHistory(db: Transaction): Promise<void> {
  const limit = ago(RETENTION);
  await db.$executeRaw`
    DELETE FROM scans WHERE ended_at < ${limit} AND id NOT IN (
      (SELECT DISTINCT ON (root_asset_id) id FROM scans ORDER BY root_asset_id, started_at)
      UNION ALL
      (SELECT DISTINCT ON (root_asset_id) id FROM scans WHERE state = 'completed' AND host IS NULL ORDER BY root_asset_id, started_at DESC))`;
  await db.$executeRaw`
    DELETE FROM events e USING tenants t
    WHERE e.tenant_id = t.id AND e.created_at < ${limit} AND e.action IN ('scan-started', 'scan-completed') AND e.actor_id IS NULL`;
  await db.$executeRaw`
    DELETE FROM finding_imports WHERE created_at < ${ago(IMPORT_RETENTION)} AND id NOT IN (
      SELECT DISTINCT ON (tenant_id, source) id FROM finding_imports ORDER BY tenant_id, source, scanned_at DESC)`;
  await db.$executeRaw`DELETE FROM source_uses WHERE month < ${limit.toISOString().slice(0, 7)}`;
}

/** Drops what attestations and the grade's trend are made from, once it is older than they promise. Usage is kept for good. */
export async function pruneRecords(db: Transaction): Promise<void> {
  const limit = monthStart(new Date(), -RECORD_MONTHS);
  await db.scanRecord.deleteMany({ where: { endedAt: { lt: limit } } });
  await db.$executeRaw`
    DELETE FROM host_records h WHERE until < ${limit} OR since < ${limit} AND NOT EXISTS (
      SELECT FROM scan_records WHERE tenant_id = h.tenant_id AND root_asset_id = h.root_asset_id)`;
  await db.dailyGrade.deleteMany({ where: { day: { lt: limit } } });
}
