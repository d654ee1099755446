import { type Asset, type Definition, type Issue, pageOfIds, sql, type TenantDb } from '@foreshore/db';
import { notFound } from '@foreshore/shared/errors';
import { type Page, toPage } from '@foreshore/shared/schemas/common';
import {
  affectedSoftware,
  ISSUE_STATUSES,
  issueDetail,
  type IssueDetail,
  type IssueQuery,
  type IssueView,
} from '@foreshore/shared/schemas/issues';
import { ratingOf } from '@foreshore/shared/severity';
import { ACTIVE_WINDOW, ago } from '@foreshore/shared/time';
import { issueSource } from './filter.ts';

type LoadedIssue = Issue & { definition: Definition; asset: Asset & { rootAsset: Asset | null } };

const SORT_KEYS = {
  lastSeenAt: sql`i.last_seen_at`,
  createdAt: sql`i.created_at`,
  severity: sql`i.score`,
  epss: sql`coalesce(d.epss_score, -1)`,
  name: sql`d.name`,
  asset: sql`a.value`,
};

async function loadIssues(db: TenantDb, ids: string[]): Promise<LoadedIssue[]> {
  const { tenantId } = db;
  const issues = await db.issue.findMany({
    where: { tenantId, id: { in: ids } },
    include: { definition: true, asset: true },
  });
  const roots = await db.asset.findMany({
    where: { tenantId, id: { in: issues.flatMap(({ asset }) => asset.rootAssetId ?? []) } },
  });
  return issues
    .toSorted((one, other) => ids.indexOf(one.id) - ids.indexOf(other.id))
    .map((issue) => ({
      ...issue,
      asset: { ...issue.asset, rootAsset: roots.find(({ id }) => id === issue.asset.rootAssetId) ?? null },
    }));
}

function issueView({ definition, ...issue }: LoadedIssue): IssueView {
  const { id: alertId, epssScore, epssPercentile, euvdId } = definition;
  return {
    ...issue,
    alertId,
    name: definition.name,
    type: definition.type,
    group: definition.group,
    status: { id: issue.status, name: ISSUE_STATUSES[issue.status] },
    severity: { rating: ratingOf(issue.score), score: issue.score, version: definition.scoreVersion },
    kev: issue.isKev,
    epss: epssScore === null || epssPercentile === null ? null : { score: epssScore, percentile: epssPercentile },
    cve: alertId.startsWith('CVE-') ? { id: alertId, url: `https://nvd.nist.gov/vuln/detail/${alertId}` } : null,
    cwes: definition.cwes.map((cwe) => ({
      id: `CWE-${cwe}`,
      url: `https://cwe.mitre.org/data/definitions/${cwe}.html`,
    })),
    euvd: euvdId ? { id: euvdId, url: `https://euvd.enisa.europa.eu/vulnerability/${euvdId}` } : null,
    software: affectedSoftware.nullable().parse(issue.software),
    targets: [issue.location || issue.asset.value],
    isPossiblyFixed: issue.status !== 'fixed' && issue.lastSeenAt < ago(ACTIVE_WINDOW),
  };
}

export async function listIssues(db: TenantDb, query: IssueQuery): Promise<Page<IssueView>> {
  const { ids, total } = await pageOfIds(
    db,
    { source: issueSource(db, query), id: sql`i.id`, sortKeys: SORT_KEYS },
    query,
  );
  return toPage((await loadIssues(db, ids)).map(issueView), query, total);
}

export async function getIssue(db: TenantDb, id: string): Promise<IssueDetail> {
  const [issue] = await loadIssues(db, [id]);
  if (!issue) throw notFound('Vulnerability');
  const { description, solution, references, kev } = issue.definition;
  return {
    ...issue,
    ...issueView(issue),
    description,
    solution,
    references,
    kev: issueDetail.shape.kev.parse(kev),
    requests: issueDetail.shape.requests.parse(issue.requests),
  };
}
