import { lockInventory, rowsOf, sql, type TenantDb } from '@foreshore/db';
import { chunks, unique } from '@foreshore/shared/collections';
import { reconcileTouched, reviewIssues } from '../issues/index.ts';
import { matchBuilds } from './builds.ts';
import { markMatched, markUnmatched } from './issues.ts';
import { raiseUnknownVersions } from './unknown-versions.ts';

const WITHDRAWN = { state: 'withdrawn', reason: 'The feeds no longer list this build as affected.' } as const;

/** Gives the issues of software, and the CVEs that templates or imports gave, the score and KEV flag that their definitions now have. */
export async function rateAgain(db: TenantDb): Promise<void> {
  await reviewIssues(await lockInventory(db), sql`i.product IS NOT NULL OR i.definition_id LIKE 'CVE-%'`);
}

/** Judges all that a tenant runs by today's feeds, with no packet sent. Only what differs from the last time is written. */
export async function matchAgain(tenantDb: TenantDb): Promise<void> {
  const db = await lockInventory(tenantDb);
  await db.$executeRaw`
    DELETE FROM builds b WHERE b.tenant_id = ${db.tenantId}::uuid
      AND NOT EXISTS (SELECT FROM technology_sightings s WHERE s.tenant_id = b.tenant_id AND s.build_id = b.id)`;
  const { fresh, gone } = await matchBuilds(db, sql`true`);

  for (const part of chunks(fresh, 500)) {
    const given = rowsOf(part, { buildId: 'uuid', definitionId: 'text' });
    await reconcileTouched(db, await markMatched(db, sql`(m.build_id, m.definition_id) IN (SELECT * FROM ${given})`));
  }
  if (gone.length > 0) {
    const ids = unique(gone.map(({ definitionId }) => definitionId));
    await reconcileTouched(db, await markUnmatched(db, sql`i.definition_id = ANY(${ids}::text[])`, WITHDRAWN));
  }
  await raiseUnknownVersions(db, sql`true`);
  await rateAgain(db);
}
