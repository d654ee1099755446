import type { Report, TenantDb } from '@foreshore/db';
import { listGaps, summariseCoverage } from '@foreshore/ledger/coverage';
import { ACTION_ID } from '@foreshore/ledger/issues';
import { hostLabel } from '@foreshore/shared/hostnames';
import type { Brand } from '@foreshore/shared/schemas/branding';
import type { IssueDetail, IssueFilter } from '@foreshore/shared/schemas/issues';
import { type ReportOutput, reportParams, reportType, type ReportType } from '@foreshore/shared/schemas/reports';
import { redactorOf } from '../../commerce/index.ts';
import { hostnamesOf } from '../../inventory/assets/hostnames.ts';
import { assetCondition, countAssets, listAssets } from '../../inventory/assets/index.ts';
import { SOURCES } from '../../inventory/sources/index.ts';
import { listFixActions } from '../../triage/fix-first/index.ts';
import { getIssue, issueCount } from '../../triage/issues/index.ts';
import { type Attestation, attestationOf } from './attestation.ts';
import { type BoardFigures, boardFigures } from './board.ts';
import { figuresOf, issueSource, withHostnames } from './figures.ts';
import { periodsOf } from './period.ts';
import { recordScopeOf } from './records.ts';
import { type ReportScope, scopeOf } from './scope.ts';

// A PDF is for reading, so it lists only so much, and says what it left out.
const MAX_FINDINGS = 60;
const MAX_PLACES = 12;
const MAX_ASSETS = 500;
const MAX_ACTIONS = 10;
const MAX_GAPS = 25;

/** The filters that the first page states in words. */
const STATED = new Set(['status', 'rootAssetID', 'userGroupID', 'isAssetFalsePositive']);

/** The issues that one action closes: those of one check, or the CVEs of one product. */
export interface Finding {
  product: string | null;
  issuesCount: number;
  assetsCount: number;
  assets: string[];
  alertsCount: number;
  alertIds: string[];
  hasKev: boolean;
  fixedCount: number;
  /** The most severe of them. */
  example: IssueDetail;
}

type Result<Read extends (...input: never[]) => unknown> = Awaited<ReturnType<Read>>;

type Named<Row> = Row & { hostnames: string[] };

/** What every type of report begins with. */
export interface Heading {
  type: ReportType;
  name: string;
  customer: string;
  brand: Brand;
  generatedAt: string;
  comment: string;
}

export interface AttestationContent extends Heading, Attestation {
  type: 'attestation';
}

/** All that a document shows. A draft's is stored as JSON, so its moments may be text. */
export type RunContent = ReportContent | AttestationContent;

/** A report on the issues or the assets. */
export interface ReportContent extends Heading, Pick<ReportScope, 'roots' | 'groups' | 'deleted'> {
  type: Exclude<ReportType, 'attestation'>;
  filter: IssueFilter;
  /** Whether the filter leaves issues out in a way that the first page does not state. */
  isNarrowed: boolean;
  /** How many of its issues are both open and known to be exploited. */
  openKev: number;
  output: ReportOutput;
  actions: Result<typeof listFixActions>['data'];
  coverage: Result<typeof summariseCoverage> & { gaps: Named<Result<typeof listGaps>['data'][number]>[] };
  findings: { shown: Finding[]; total: number };
  assets: {
    shown: Named<Result<typeof listAssets>['data'][number]>[];
    byType: { type: string; count: number }[];
    inactive: number;
  };
  board: BoardFigures | null;
}

async function findingsOf(db: TenantDb, filter: IssueFilter): Promise<ReportContent['findings']> {
  const groups = await db.$queryRaw<
    (Omit<Finding, 'example' | 'assets'> & { assetIds: string[]; exampleId: string; total: number })[]
  >`
    SELECT max(i.product) AS product, count(*)::int AS "issuesCount", bool_or(i.is_kev) AS "hasKev",
           count(*) FILTER (WHERE i.status = 'fixed')::int AS "fixedCount", (count(*) OVER ())::int AS total,
           count(DISTINCT a.value)::int AS "assetsCount", (array_agg(DISTINCT a.id))[1:${MAX_PLACES}::int] AS "assetIds",
           count(DISTINCT d.id)::int AS "alertsCount", (array_agg(DISTINCT d.id ORDER BY d.id DESC))[1:${MAX_PLACES}::int] AS "alertIds",
           (array_agg(i.id ORDER BY i.score DESC, i.is_kev DESC, i.id))[1] AS "exampleId"
    FROM ${issueSource(db, filter)} GROUP BY ${ACTION_ID}
    ORDER BY max(i.score) DESC, "hasKev" DESC, "issuesCount" DESC, "exampleId" LIMIT ${MAX_FINDINGS}`;
  const shown: Finding[] = [];
  const ids = groups.flatMap(({ assetIds }) => assetIds);
  const namesOf = await hostnamesOf(db, ids);
  const all = await db.asset.findMany({ where: { tenantId: db.tenantId, id: { in: ids } }, orderBy: { value: 'asc' } });
  for (const group of groups) {
    const assets = all.filter(({ id }) => group.assetIds.includes(id)).map((one) => hostLabel(one, namesOf(one.id)));
    shown.push({ ...group, assets, example: await getIssue(db, group.exampleId) });
  }
  return { shown, total: groups[0]?.total ?? 0 };
}

const named = <Asset extends { id: string }>(db: TenantDb, assets: Asset[]): Promise<Named<Asset>[]> =>
  withHostnames(
    db,
    assets.map((asset) => ({ ...asset, assetId: asset.id })),
  );

async function assetsOf(
  db: TenantDb,
  { rootAssetID, userGroupID }: IssueFilter,
  isActive: boolean | undefined,
): Promise<ReportContent['assets']> {
  const filter = { rootAssetID, userGroupID, isActive };
  const query = { ...filter, page: 1, size: MAX_ASSETS, orderBy: 'value', withMeta: true } as const;
  return {
    shown: await named(db, (await listAssets(db, { ...query, excludeAssetType: ['ssl'] })).data),
    byType:
      await db.$queryRaw`SELECT a.type::text, count(*)::int FROM assets a WHERE ${assetCondition(db, filter)} GROUP BY a.type ORDER BY a.type`,
    inactive: isActive ? (await countAssets(db, { ...filter, isActive: false })).total : 0,
  };
}

async function adviceOn(db: TenantDb, filter: IssueFilter): Promise<Pick<ReportContent, 'actions' | 'openKev'>> {
  if (!filter.status?.includes('open')) return { actions: [], openKev: 0 };
  const [{ total }] = await db.$queryRaw<[{ total: number }]>(
    issueCount(db, { ...filter, status: ['open'], isKev: true }),
  );
  return {
    actions: (await listFixActions(db, { ...filter, page: 1, size: MAX_ACTIONS })).data,
    openKev: filter.isKev === false ? 0 : total,
  };
}

async function findingsAndAssets(
  db: TenantDb,
  report: Report,
  { type, scansOnce }: { type: ReportContent['type']; scansOnce: boolean },
): Promise<Omit<ReportContent, keyof Heading>> {
  const { issues: filter, coverage, isAssetActive, ...covered } = await scopeOf(db, report);
  // With one scan only, after a week none of its assets would be active.
  const isActive = scansOnce ? undefined : isAssetActive;
  const periods = periodsOf(report);
  const output = await figuresOf(db, filter, periods);
  const grade = output.all_vuln_stats.grade?.grade ?? null;
  return {
    ...covered,
    filter,
    output,
    isNarrowed:
      Boolean(filter.isAssetFalsePositive) ||
      Object.entries(filter).some(([name, value]) => !STATED.has(name) && value !== undefined),
    ...(await adviceOn(db, filter)),
    coverage: {
      ...(await summariseCoverage(db, coverage, SOURCES)),
      gaps: await named(db, (await listGaps(db, { ...coverage, page: 1, size: MAX_GAPS })).data),
    },
    findings: type === 'all_vuln' ? await findingsOf(db, filter) : { shown: [], total: 0 },
    assets: type === 'asset_inventory' ? await assetsOf(db, filter, isActive) : { shown: [], byType: [], inactive: 0 },
    board:
      type === 'executive_summary' && periods
        ? await boardFigures(db, filter, { period: periods.current, grade, isActive })
        : null,
  };
}

export async function gatherContent(db: TenantDb, report: Report, brand: Brand): Promise<RunContent> {
  const type = reportType.parse(report.type);
  const { comment } = reportParams.parse(report.params);
  const { name: customer, scansOnce } = await db.tenant.findUniqueOrThrow({ where: { id: db.tenantId } });
  const heading = { name: report.name, customer, brand, comment, generatedAt: new Date().toISOString() };
  const content: RunContent =
    type === 'attestation'
      ? { ...heading, type, ...(await attestationOf(db, recordScopeOf(report))) }
      : { ...heading, type, ...(await findingsAndAssets(db, report, { type, scansOnce })) };
  const redact = await redactorOf(db);
  return redact ? { ...redact(content), brand } : content;
}
