import { type Confidence, type Definition, sql, type TenantDb } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { type AssetKey, OUTSIDE } from '@foreshore/shared/graph';
import { familyOf, formatEndpoint } from '@foreshore/shared/values/addresses';
import { IS_LIVE, neighboursOf, type Target } from '../sightings/index.ts';

/** Another source's check, in its own words. Only this tenant sees it. */
export type OwnDefinition = Pick<
  Definition,
  'id' | 'type' | 'group' | 'name' | 'description' | 'solution' | 'references' | 'score' | 'cwes'
>;

/** What another source says that it found: one check or one CVE, at one target. */
export interface Reported {
  source: string;
  /** The same whenever this source reports this finding again. */
  placeId: string;
  /** It is stored whole, with whatever else the caller needs to know later. */
  target: Target;
  definitionId: string;
  /** Unless it is a CVE. */
  definition?: OwnDefinition;
  /** Such as a URL. A CVE is one issue wherever on its asset it is. */
  location: string;
  score: number;
  confidence: Confidence;
  evidence: string;
  seenAt: Date;
}

export type Planned<T extends Reported = Reported> = T & {
  asset: AssetKey;
  /** Null while there is no such issue. */
  issueId: string | null;
  /** `outdated` when a later look has found it gone. */
  outcome: 'new' | 'merged' | 'reopened' | 'existing' | 'outdated';
};

interface KnownIssue extends AssetKey {
  issueId: string;
  definitionId: string;
  location: string;
  /** When it was last found gone, if no place has it now. */
  goneAt: Date | null;
}

const ISSUE_COLUMNS = sql`i.id AS "issueId", i.definition_id AS "definitionId", i.location, a.type, a.value`;

const isCve = ({ definitionId }: Reported): boolean => definitionId.startsWith('CVE-');

/** As for our own checks, what depends on the name sits on the name, and the rest on the port. */
function homeOf(finding: Reported): Pick<Planned, 'asset' | 'location'> {
  const { name = '', address, port, protocol = 'tcp', isOfSite } = finding.target;
  const location = isCve(finding) ? '' : finding.location;
  const isOnAddress = address !== undefined && !(isOfSite && name);
  if (isOnAddress && port && protocol === 'tcp')
    return { asset: { type: 'port', value: formatEndpoint({ address, port }) }, location };
  const ofPort = port && !isCve(finding) ? `port ${port}${protocol === 'tcp' ? '' : `/${protocol}`}` : '';
  return {
    asset: isOnAddress ? { type: familyOf(address), value: address } : { type: 'domain', value: name },
    location: location || ofPort,
  };
}

function issuesOn(db: TenantDb, hosts: string[], definitionIds: string[]): Promise<KnownIssue[]> {
  const tenant = sql`${db.tenantId}::uuid`;
  return db.$queryRaw`
    WITH host AS (
      SELECT id FROM assets WHERE tenant_id = ${tenant} AND value = ANY(${hosts}::text[]) AND inside_of = ${OUTSIDE}::uuid
    ), near AS MATERIALIZED (
      TABLE host UNION SELECT to_id FROM host JOIN links ON tenant_id = ${tenant} AND from_id = host.id AND relation = 'listensOn'
    )
    SELECT ${ISSUE_COLUMNS}, CASE WHEN i.status = 'fixed' AND i.decision IS NULL THEN (
             SELECT max(checked_at) FROM sightings WHERE tenant_id = ${tenant} AND issue_id = i.id AND state = 'absent') END AS "goneAt"
    FROM near, LATERAL (SELECT * FROM assets WHERE tenant_id = ${tenant} AND id = near.id OFFSET 0) a,
      LATERAL (SELECT * FROM issues WHERE tenant_id = ${tenant} AND asset_id = near.id OFFSET 0) i
    WHERE i.definition_id = ANY(${definitionIds}::text[]) AND NOT a.is_false_positive AND NOT a.is_excluded
    ORDER BY i.closed_at DESC, a.value`;
}

/** Works out which issue each finding belongs to, and writes nothing. A finding stays with the issue that it first joined. */
export async function planReported<T extends Reported>(db: TenantDb, findings: T[]): Promise<Planned<T>[]> {
  if (findings.length === 0) return [];
  const sighted = await db.$queryRaw<(KnownIssue & { placeId: string })[]>`
    SELECT place.id AS "placeId", seen.* FROM unnest(${findings.map(({ placeId }) => placeId)}::uuid[]) place(id), LATERAL (
      SELECT ${ISSUE_COLUMNS}, CASE WHEN NOT ${IS_LIVE} THEN s.checked_at END AS "goneAt"
      FROM sightings s JOIN issues i ON i.tenant_id = s.tenant_id AND i.id = s.issue_id
      JOIN assets a ON a.tenant_id = i.tenant_id AND a.id = i.asset_id
      WHERE s.tenant_id = ${db.tenantId}::uuid AND s.place_id = place.id AND s.state <> 'withdrawn' OFFSET 0) seen`;
  const byPlace = new Map(sighted.map((issue) => [issue.placeId, issue]));

  const unseen = findings.filter(({ placeId }) => !byPlace.has(placeId));
  const neighbours = await neighboursOf(
    db,
    unseen.map(({ target }) => target),
  );
  const issues = await issuesOn(db, neighbours.hosts, unique(unseen.map(({ definitionId }) => definitionId)));
  const sameAs = neighbours.among(issues);
  const byKey = new Map(issues.map((issue) => [`${issue.value} ${issue.definitionId} ${issue.location}`, issue]));
  const raised = new Set<string>();

  return findings.map((finding): Planned<T> => {
    const { placeId, target, definitionId, seenAt } = finding;
    const home = homeOf(finding);
    const key = `${home.asset.value} ${definitionId} ${home.location}`;
    const own = byPlace.get(placeId);
    const issue = own ?? byKey.get(key) ?? (isCve(finding) ? sameAs(target, definitionId) : undefined);
    if (!issue) {
      const outcome = raised.has(key) ? 'merged' : 'new';
      raised.add(key);
      return { ...finding, ...home, issueId: null, outcome };
    }
    const { type, value, location, issueId, goneAt } = issue;
    const planned = { ...finding, asset: { type, value }, location, issueId };
    if (goneAt) return { ...planned, outcome: goneAt > seenAt ? 'outdated' : 'reopened' };
    return { ...planned, outcome: own ? 'existing' : 'merged' };
  });
}
