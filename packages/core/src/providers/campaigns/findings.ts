import type { Template } from '@foreshore/db';
import { isLiveSite } from '@foreshore/ledger/schedule';
import { groupBy } from '@foreshore/shared/collections';
import { TEMPLATE_PROBE } from '../../inventory/templates/index.ts';
import { issuesOf, matchesForCve } from '../portfolio/cve-matches.ts';
import { ASSET, type Match, matchesFor, nobodyChecked, type Search } from '../portfolio/matches.ts';
import type { Terms } from './terms.ts';

type Runnable = Pick<Template, 'key' | 'revision'> & { checkId: string };

/** Undefined when it has been removed or turned off. */
export async function runnableTemplate({ db }: Pick<Search, 'db'>, key: string | null): Promise<Runnable | undefined> {
  const where = { key: key ?? '', reason: null, isEnabled: true };
  const template = await db.template.findFirst({ where, select: { key: true, revision: true, checkId: true } });
  return template?.checkId ? { ...template, checkId: template.checkId } : undefined;
}

/** A site is clear only if its last run kept a clean verdict of the template as it is now. Where it found something, the issue speaks. */
async function byTemplate(search: Search, { key, checkId, revision }: Runnable): Promise<Match[]> {
  const sites = await search.db.$queryRaw<(Omit<Match, 'detail'> & { port: number; problem: string | null })[]>`
    SELECT a.tenant_id AS "tenantId", ${ASSET} AS asset, t.observed_at AS "seenAt", (s.site ->> 'port')::int AS port, problem.text AS problem,
           CASE WHEN (t.outcome = 'observed' AND problem.text IS NULL AND o.data #> '{progress,latest}' >= to_jsonb(${revision}::int)
                      AND o.data -> 'verdicts' -> ${checkId}::text = '[]') IS NOT TRUE THEN 'notChecked'
                WHEN o.data -> 'repeated' @> to_jsonb(${checkId}::text) THEN 'affected' ELSE 'clear' END AS verdict
    FROM tasks s JOIN assets host ON host.tenant_id = s.tenant_id AND host.id = s.asset_id
    JOIN assets a ON a.tenant_id = host.tenant_id AND a.id = host.id
    LEFT JOIN tasks t ON t.tenant_id = s.tenant_id AND t.asset_id = s.asset_id AND t.probe = ${TEMPLATE_PROBE.id} AND t.target = s.target
    LEFT JOIN observations o ON o.tenant_id = t.tenant_id AND o.task_id = t.id,
      LATERAL (SELECT coalesce(t.problem, t.unchecked ->> ${checkId}::text) AS text) problem
    WHERE s.tenant_id = ANY(${search.tenantIds}::uuid[]) AND ${isLiveSite(TEMPLATE_PROBE.follows)}
      AND a.is_exposed AND t.outcome IS DISTINCT FROM 'closed' AND o.data -> 'verdicts' -> ${checkId}::text -> 0 IS NULL`;
  const rows = sites.map(({ port, problem, seenAt, ...site }): Match => {
    const check = `The check ${key} on port ${port}`;
    if (site.verdict === 'clear') return { ...site, seenAt, detail: `${check} found nothing` };
    if (site.verdict === 'affected') return { ...site, seenAt, detail: `${check} matched` };
    return { ...site, detail: problem ? `${check} could not tell. ${problem}` : `${check} has not run yet` };
  });
  return [...(await issuesOf(search, checkId)), ...rows];
}

/** All that the last scans say of a campaign's terms, apart from the hosts that were not checked. */
export async function findingsOf(search: Search, { cves, question, template: key }: Terms): Promise<Match[]> {
  const template = await runnableTemplate(search, key);
  const ofProduct = question ? await matchesFor(search, question) : [];
  // Beside CVEs, a product without versions only says where to look.
  const isDecisive = cves.length === 0 || (question?.kind === 'software' && question.range !== undefined);
  const found = [isDecisive ? ofProduct : []];

  for (const id of cves) {
    const { matches, obstacle } = await matchesForCve(search, id);
    const isTested = template && (template.checkId === id || !template.checkId.startsWith('CVE-'));
    found.push(matches, obstacle && !question && !isTested ? nobodyChecked(search, obstacle) : []);
    if (isDecisive) continue;
    // That one product on an asset is clear says nothing of another there.
    const byAsset = groupBy(matches, ({ asset }) => asset?.id);
    const open = ofProduct.filter(
      ({ asset, name }) => !byAsset.get(asset?.id)?.some((match) => !name || !match.name || match.name === name),
    );
    const remark = `. No feed says whether ${id} affects it.`;
    found.push(open.map((match) => ({ ...match, verdict: 'versionUnknown', detail: match.detail + remark })));
  }
  if (template) found.push(await byTemplate(search, template));
  else if (key) found.push(nobodyChecked(search, `The template ${key} has been turned off or removed.`));
  return found.flat();
}
