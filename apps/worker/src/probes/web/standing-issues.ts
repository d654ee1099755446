import type { TenantDb } from '@foreshore/db';
import type { Site } from '../../engine/subject.ts';
import { pathOf } from './elements.ts';

/** An issue of a site's that is not fixed. It is looked at again even if what first led to it has gone. */
export interface StandingIssue {
  checkId: string;
  /** Where it was seen. */
  paths: string[];
}

export async function standingIssues(db: TenantDb, { asset, origin }: Site): Promise<StandingIssue[]> {
  const rows = await db.$queryRaw<{ checkId: string; urls: string[] }[]>`
    SELECT definition_id AS "checkId", jsonb_path_query_array(requests, '$[*].requestURL') AS urls FROM issues
    WHERE tenant_id = ${db.tenantId}::uuid AND asset_id = ${asset.id}::uuid AND status <> 'fixed'
      AND starts_with(location || '/', ${`${origin}/`})`;
  return rows.map(({ checkId, urls }) => ({
    checkId,
    paths: urls.filter((url) => url.startsWith(`${origin}/`)).map((url) => pathOf(new URL(url))),
  }));
}

export const pathsOfIssue = (issues: StandingIssue[], id: string): string[] =>
  issues.filter(({ checkId }) => checkId === id).flatMap(({ paths }) => paths);
