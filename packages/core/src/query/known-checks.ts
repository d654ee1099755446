import { sql, type Transaction } from '@foreshore/db';
import { parseQuery } from '@foreshore/shared/query/parse';
import { didYouMean, QueryError } from '@foreshore/shared/query/problems';
import { leavesOf } from '@foreshore/shared/query/tree';
import { onIssues } from './compile.ts';
import { fieldNamed, FIELDS } from './fields/index.ts';

/** A CVE need not be known yet. */
const CVE = /^cve-(?:\d{4}-\d{4,}|[\d-]*\*[\d*-]*)$/i;

/**
 * Throws a `QueryError` for a `check:` that is none of the shared definitions and none of these tenants' own. Templates
 * and imports define checks too, so only the database can tell.
 */
export async function requireKnownChecks(db: Transaction, tenantIds: string[], text: string): Promise<void> {
  const named = leavesOf(parseQuery(text))
    .flatMap(({ field, values }) => (field && fieldNamed(field.name) === FIELDS.check ? values : []))
    .filter((written) => !CVE.test(written.text));
  const known = sql`SELECT id AS definition_id FROM definitions WHERE (tenant_id IS NULL OR tenant_id = ANY(${tenantIds}::uuid[]))`;
  for (const written of named) {
    const isMeant = onIssues(FIELDS.check.read([written], 'check'), { tenant: sql`NULL`, isRequired: true });
    if ((await db.$executeRaw`SELECT FROM (${known}) i WHERE ${isMeant} LIMIT 1`) > 0) continue;
    const [{ ids }] = await db.$queryRaw<
      [{ ids: string[] }]
    >`SELECT ARRAY(${known} AND type <> 'cve' ORDER BY id) AS ids`;
    const advice = didYouMean(written.text, ids) || ' To search the names of issues, use the field "issue".';
    throw new QueryError(`There is no check "${written.text}".${advice}`, written);
  }
}
