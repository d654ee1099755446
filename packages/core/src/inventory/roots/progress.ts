import { sql, type TenantDb, type VerificationStatus } from '@foreshore/db';
import { IS_BEYOND_LIMIT } from '@foreshore/ledger/graph';
import { rootsWithoutAgents } from '@foreshore/ledger/schedule';
import { notFound } from '@foreshore/shared/errors';
import type { Access, AssetType } from '@foreshore/shared/graph';
import type { Progress, ScanningStatus } from '@foreshore/shared/schemas/progress';
import { plural } from '@foreshore/shared/text';
import { ago, days } from '@foreshore/shared/time';

const STUCK_AFTER = days(7);

export interface RootFacts extends Omit<Progress, 'status' | 'percent' | 'note'> {
  type: AssetType;
  value: string;
  access: Access;
  ceiling: Access;
  isExcluded: boolean;
  isDeleting: boolean;
  isBeyondLimit: boolean;
  isPlanExpired: boolean;
  isContractEnded: boolean;
  verificationStatus: VerificationStatus;
  problem: string | null;
  /** Why the last sync of a cloud account read nothing. */
  cloudProblem: string | null;
  /** Why its newest scan has not started. */
  scanProblem: string | null;
  /** Only an organization has any, since they are all that it yields. */
  hasCandidates: boolean;
  graceEndsAt: Date | null;
  /** Of the last completed scan: how many tasks it had, and how many of them could not be checked. */
  total: number | null;
  unchecked: number | null;
}

/** Of the given roots, or of all. */
export function rootFacts(db: TenantDb, ids?: string[]): Promise<RootFacts[]> {
  const ofRoot = sql`x.tenant_id = r.tenant_id AND x.root_asset_id = r.asset_id`;
  return db.$queryRaw`
    SELECT a.id AS "assetId", a.type, a.value, a.access, a.ceiling, a.is_excluded AS "isExcluded",
           a.created_at AS "assetAddedAt", r.deleting_since IS NOT NULL AS "isDeleting",
           ${IS_BEYOND_LIMIT} AS "isBeyondLimit",
           (SELECT plan_expired_at IS NOT NULL FROM tenants WHERE id = r.tenant_id) AS "isPlanExpired",
           (SELECT contract_ended_at IS NOT NULL FROM tenants WHERE id = r.tenant_id) AS "isContractEnded",
           r.verification_status AS "verificationStatus", r.verification_problem AS problem,
           r.grace_ends_at AS "graceEndsAt", r.scan_enabled_at AS "scanEnabledAt", r.next_scan_at AS "nextScanAt",
           (SELECT problem FROM cloud_accounts WHERE tenant_id = r.tenant_id AND asset_id = r.asset_id) AS "cloudProblem",
           (SELECT name FROM (${rootsWithoutAgents(sql`ARRAY[r.tenant_id]`)}) away WHERE away.asset_id = a.id) AS "waitsFor",
           a.type = 'organization' AND EXISTS (
             SELECT FROM links WHERE tenant_id = r.tenant_id AND from_id = r.asset_id AND relation = 'suggests') AS "hasCandidates",
           latest.ended_at AS "lastCompletedAt", latest.total, latest.unchecked,
           (SELECT problem FROM scans x WHERE ${ofRoot} AND state <> 'cancelled' ORDER BY created_at DESC LIMIT 1) AS "scanProblem",
           (SELECT min(started_at) FROM scans x WHERE ${ofRoot}) AS "scanStartedAt",
           EXISTS (SELECT FROM scans x WHERE ${ofRoot} AND ended_at IS NULL) AS "isScanning",
           (SELECT created_at FROM assets x WHERE ${ofRoot} AND NOT is_root AND standing = 'inventory'
            ORDER BY created_at LIMIT 1) AS "assetsFoundAt",
           (SELECT min(first_found_at) FROM issue_tallies x WHERE ${ofRoot}) AS "vulnsFoundAt"
    FROM roots r JOIN assets a ON a.tenant_id = r.tenant_id AND a.id = r.asset_id
    LEFT JOIN LATERAL (
      SELECT ended_at, total, unchecked FROM scans x WHERE ${ofRoot} AND state = 'completed' AND host IS NULL
      ORDER BY created_at DESC LIMIT 1
    ) latest ON true
    WHERE r.tenant_id = ${db.tenantId}::uuid ${ids ? sql`AND r.asset_id = ANY(${ids}::uuid[])` : sql``}
    ORDER BY a.value`;
}

export function statusOf(root: RootFacts): ScanningStatus {
  if (root.isDeleting) return 'deleting';
  if (root.verificationStatus !== 'verified') return 'not_verified';
  if (root.access === 'none') return 'scan_disabled';
  if (!root.scanStartedAt) return 'waiting_for_scanning';
  if (root.vulnsFoundAt || root.hasCandidates) return root.isScanning ? 'scanning_continues' : 'scanned';
  if (root.scanStartedAt < ago(STUCK_AFTER)) return root.assetsFoundAt ? 'no_issues_found' : 'no_assets_found';
  return root.assetsFoundAt ? 'assets_found' : 'scan_started';
}

const PERCENT: Record<ScanningStatus, number> = {
  deleting: 0,
  not_verified: 0,
  scan_disabled: 0,
  waiting_for_scanning: 25,
  scan_started: 50,
  assets_found: 75,
  no_assets_found: 100,
  no_issues_found: 100,
  scanning_continues: 100,
  scanned: 100,
};

function whyNothingFound({ type, access, lastCompletedAt, assetsFoundAt }: RootFacts): string {
  if (!lastCompletedAt) return 'No scan has come to an end in seven days. Check that a worker is running.';
  if (access === 'passive') return 'Its scan mode is passive, so ports and sites are not checked.';
  if (type === 'organization') return 'An organization has no assets of its own: it yields candidates.';
  if (assetsFoundAt) return 'The last scan found no issues.';
  return type === 'domain' ? 'No name or address was found under it.' : 'Nothing there answered.';
}

function noteOf(root: RootFacts, status: ScanningStatus): string | null {
  if (status === 'deleting') return null;
  if (status === 'not_verified')
    return root.problem ?? (root.type === 'domain' ? 'Prove that you own it.' : 'An operator has to approve it.');
  if (root.graceEndsAt)
    return `${root.problem} Scanning stops on ${root.graceEndsAt.toISOString().slice(0, 10)} unless the proof returns.`;
  if (root.isContractEnded) return 'The contract has ended.';
  if (root.isPlanExpired) return 'Scanning resumes when you choose a plan.';
  if (root.isBeyondLimit) return 'The plan has no room for it.';
  if (status === 'scan_disabled') return root.isExcluded ? 'An exclusion covers it.' : null;
  if (root.waitsFor) return `Its scans wait until ${root.waitsFor} has an agent.`;
  if (root.scanProblem) return `The latest scan did not run. ${root.scanProblem}`;
  if (root.cloudProblem) return `The account could not be read. ${root.cloudProblem}`;
  if (root.unchecked) return `${plural(root.unchecked, 'task')} of the last scan could not be checked.`;
  if (root.access === 'web') return 'Until an operator approves your account, only web and TLS checks by name run.';
  const isStuck = status === 'no_assets_found' || status === 'no_issues_found';
  return isStuck || (root.lastCompletedAt && !root.vulnsFoundAt) ? whyNothingFound(root) : null;
}

export async function listProgress(db: TenantDb, ids?: string[]): Promise<Progress[]> {
  return (await rootFacts(db, ids)).map((root) => {
    const status = statusOf(root);
    return { ...root, status, percent: PERCENT[status], note: noteOf(root, status) };
  });
}

export async function getProgress(db: TenantDb, id: string): Promise<Progress> {
  const [progress] = await listProgress(db, [id]);
  if (!progress) throw notFound('Root asset');
  return progress;
}
