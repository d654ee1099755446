import { sql, type Sql } from '@foreshore/db';
import type { SystemDb } from '@foreshore/db/system';

const ROOTS = 10;
const ASSETS = 100_000;
const ISSUES_PER_ASSET = 10;
const CVES = 2000;
const CHECKS = 150;
const PRODUCTS = 40;

/** The same valid UUID for the same text. */
const idOf = (text: Sql): Sql => sql`overlay(overlay(md5(${text}) PLACING '4' FROM 13) PLACING '8' FROM 17)::uuid`;

/**
 * Gives a tenant 100,000 assets and 1,000,000 issues: three fifths CVEs, four fifths open, a tenth not seen for a week.
 * Each asset has one task, and one issue in five has an event.
 */
export async function plantIssues(db: SystemDb, tenantId: string): Promise<void> {
  await db.$executeRaw`
    INSERT INTO definitions (id, type, "group", name, description, solution, "references", cwes, score, kev, epss_score, epss_percentile)
    SELECT 'CVE-2020-' || 1000 + n, 'cve'::issue_type, 'vulnerable-software', 'Flaw ' || md5(n::text), '', '', '{}'::text[], '{}'::int[],
           n * 37 % 70 / 10.0 + 3, CASE WHEN n % 47 = 0 THEN '{"added": "2021-11-03"}'::jsonb END, n % 100 / 100.0, n % 100 / 100.0
    FROM generate_series(0, ${CVES - 1}::int) n
    UNION ALL
    SELECT 'check-' || n, 'other', 'misconfiguration', 'Check ' || md5(n::text), '', '', '{}', '{}', n % 90 / 10.0, NULL, NULL, NULL
    FROM generate_series(0, ${CHECKS - 1}::int) n`;
  await db.$executeRaw`INSERT INTO probes (id, title, check_ids) VALUES ('planted', 'Planted', '{}')`;
  await db.$executeRaw`
    INSERT INTO assets (id, tenant_id, type, value, is_root, root_asset_id, access, is_false_positive)
    SELECT ${idOf(sql`'asset' || n`)}, ${tenantId}::uuid, 'domain', 'host-' || n || '.brand-' || n % ${ROOTS} || '.example',
           n < ${ROOTS}, ${idOf(sql`'asset' || n % ${ROOTS}`)}, 'full', n % 1000 = 999
    FROM generate_series(0, ${ASSETS - 1}::int) n`;
  await db.$executeRaw`
    INSERT INTO tasks (id, tenant_id, asset_id, probe, lane, priority, outcome, problem, observed_at)
    SELECT ${idOf(sql`'task' || n`)}, ${tenantId}::uuid, ${idOf(sql`'asset' || n`)}, 'planted', n::text, 20,
           CASE WHEN n % 50 = 0 THEN 'failed' ELSE 'observed' END::task_outcome, CASE WHEN n % 50 = 0 THEN 'Timed out' END, now()
    FROM generate_series(0, ${ASSETS - 1}::int) n`;
  await db.$executeRaw`
    INSERT INTO issues (tenant_id, asset_id, task_id, definition_id, status, confidence, score, is_kev, evidence, product, software,
                        created_at, opened_at, last_seen_at, due_at)
    SELECT ${tenantId}::uuid, ${idOf(sql`'asset' || n`)}, ${idOf(sql`'task' || n`)}, d.id,
           (ARRAY['fixed', 'accepted', 'open'])[least(1 + (n / 7 + k) % 10, 3)]::issue_status, 'version', d.score, d.kev IS NOT NULL,
           repeat('Evidence. ', 20), product,
           CASE WHEN product IS NOT NULL THEN jsonb_build_object('name', product, 'version', '1.' || n % 7, 'fixedIn', '1.' || 7 + k) END,
           found, found, now() - (CASE WHEN n / 10 % 10 = 0 THEN 9 ELSE 0 END + random()) * interval '1 day', found + interval '60 days'
    FROM generate_series(0, ${ASSETS - 1}::int) n, generate_series(0, ${ISSUES_PER_ASSET - 1}::int) k,
      LATERAL (
        SELECT now() - (10 + n % 89) * interval '1 day' AS found,
               CASE WHEN k < 6 THEN 'Product ' || n % ${PRODUCTS} END AS product,
               CASE WHEN k < 6 THEN 'CVE-2020-' || 1000 + (n + k * ${PRODUCTS}) % ${CVES} ELSE 'check-' || (n + k * 31) % ${CHECKS} END AS id
      ) planted JOIN definitions d USING (id)`;
  await db.$executeRaw`
    INSERT INTO events (tenant_id, action, asset_id, issue_id, created_at)
    SELECT tenant_id, 'issue-opened', asset_id, id, created_at + interval '10 days' FROM issues WHERE random() < 0.2 ORDER BY created_at`;
  await db.$executeRaw`VACUUM ANALYZE`;
}
