import type { Scan, TenantDb } from '@foreshore/db';
import { summariseHosts } from '@foreshore/ledger/coverage';
import { GAP_CAUSES } from '@foreshore/shared/schemas/coverage';
import type { NoticeType } from '@foreshore/shared/schemas/notifications';
import { plural } from '@foreshore/shared/text';
import type { Notice } from './notice.ts';

/** Coverage has fallen when it loses this much from one scan to the next. */
const FALL = 0.15;

/** A scan fails when it can check less than this share of its work, and keeps failing at this many in a row. */
const FAILING_BELOW = 0.5;
const STREAK = 3;

const coverageOf = ({ total, unchecked }: Scan): number => (total > 0 ? 1 - unchecked / total : 1);
const percent = (scan: Scan): string => `${Math.round(coverageOf(scan) * 100)}%`;

async function findingsOf(db: TenantDb, rootAssetId: string): Promise<string> {
  const asset = { tenantId: db.tenantId, rootAssetId, standing: 'inventory', isFalsePositive: false } as const;
  const issues = await db.issue.count({ where: { tenantId: db.tenantId, status: 'open', asset } });
  return `${plural(await db.asset.count({ where: asset }), 'asset')} and ${plural(issues, 'open issue')}`;
}

async function hostsOf(db: TenantDb, rootAssetId: string): Promise<string> {
  const { checked, total, gaps } = await summariseHosts(db, { rootAssetID: [rootAssetId] });
  const causes = gaps.map(({ cause, count }) => ` ${GAP_CAUSES[cause].label}: ${count}.`);
  return `Checked in full: ${checked} of ${plural(total, 'host')}.${causes.join('')}`;
}

/** What the start or end of a scan has to tell, seen beside the scans of its root before it. */
export async function scanNotices(
  db: TenantDb,
  scanId: string,
  action: 'scan-started' | 'scan-completed',
): Promise<Notice[]> {
  const { tenantId } = db;
  const scan = await db.scan.findFirst({ where: { tenantId, id: scanId, host: null }, include: { rootAsset: true } });
  if (!scan) return [];
  const { id, type: assetType, value } = scan.rootAsset;
  const earlier = await db.scan.findMany({
    where: { tenantId, rootAssetId: id, state: 'completed', host: null, createdAt: { lt: scan.createdAt } },
    orderBy: { createdAt: 'desc' },
    take: STREAK,
  });
  const [last] = earlier;
  const notice = (type: NoticeType, detail: string): Notice[] => [
    { type, text: value, detail, path: '/scans', isOfFirstScan: !last, asset: { id, type: assetType, value } },
  ];

  if (action === 'scan-started') return last || scan.endedAt ? [] : notice('scan.progress', 'Scanning has started.');
  const sound = [scan, ...earlier].findIndex((one) => coverageOf(one) >= FAILING_BELOW);
  const streak = sound === -1 ? earlier.length + 1 : sound;
  return [
    ...notice('scan.completed', await hostsOf(db, id)),
    ...(last ? [] : notice('scan.progress', `The first scan found ${await findingsOf(db, id)}.`)),
    ...(last && coverageOf(last) - coverageOf(scan) >= FALL
      ? notice('coverage.fell', `${percent(scan)} of the scan's work could be done, down from ${percent(last)}.`)
      : []),
    ...(streak === STREAK
      ? notice('scan.failing', `${STREAK} scans in a row could check less than half of their work.`)
      : []),
  ];
}
