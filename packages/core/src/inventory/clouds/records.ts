import type { ProxiableRecord } from '@foreshore/connectors/clouds';
import { likeEscaped, type LockedDb, type TenantDb } from '@foreshore/db';
import { withdrawFormerOrigins } from '@foreshore/ledger/origins';
import { chunks } from '@foreshore/shared/collections';
import type { CloudGap, CloudRecordQuery, CloudRecordView } from '@foreshore/shared/schemas/clouds';
import { offsetOf, type Page, parseOrder, toPage } from '@foreshore/shared/schemas/common';
import { getCloudAccount } from './accounts.ts';

const ROWS_AT_ONCE = 2000;

export interface RecordWithOrigins extends ProxiableRecord {
  origins: string[];
}

/** Replaces an account's records. A zone that could not be read to its end keeps those that it had. */
export async function keepRecords(
  db: LockedDb,
  accountId: string,
  { records, gaps }: { records: RecordWithOrigins[]; gaps: CloudGap[] },
): Promise<void> {
  const ofAccount = { tenantId: db.tenantId, accountId };
  const unread = gaps.flatMap(({ region }) => region ?? []);
  const hasAllZones = gaps.every(({ region }) => region);
  const zone = { notIn: unread, in: hasAllZones ? undefined : [...new Set(records.map((record) => record.zone))] };
  const { count } = await db.cloudRecord.deleteMany({ where: { ...ofAccount, zone } });
  for (const some of chunks(records, ROWS_AT_ONCE))
    await db.cloudRecord.createMany({
      data: some.map((record) => ({ ...record, ...ofAccount })),
      skipDuplicates: true,
    });
  if (count > 0) await withdrawFormerOrigins(db);
}

export async function listRecords(db: TenantDb, query: CloudRecordQuery): Promise<Page<CloudRecordView>> {
  const { id: accountId } = await getCloudAccount(db, query.id);
  const contains = likeEscaped(query.valueIncludes?.toLowerCase() ?? '');
  const where = {
    tenantId: db.tenantId,
    accountId,
    isProxied: query.isProxied,
    OR: [{ name: { contains } }, { content: { contains } }],
  };
  const { field, direction } = parseOrder(query.orderBy);
  const orderBy = [{ [field]: direction }, { id: direction }];
  const rows = await db.cloudRecord.findMany({ where, orderBy, skip: offsetOf(query), take: query.size });
  return toPage(rows, query, await db.cloudRecord.count({ where }));
}
