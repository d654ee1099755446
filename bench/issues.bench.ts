import { listChanges } from '@foreshore/core/changes';
import { summariseCoverage } from '@foreshore/core/coverage';
import { listFixActions } from '@foreshore/core/fix-first';
import { listIssues, listUniqueIssues, setIssueStatus } from '@foreshore/core/issues';
import { addRule, enforcePolicy } from '@foreshore/core/rules';
import { recordDailyTotals, tallyIssues } from '@foreshore/core/statistics';
import type { TenantDb } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { issueQuery, uniqueIssueQuery } from '@foreshore/shared/schemas/issues';
import { ago, days } from '@foreshore/shared/time';
import type { z } from 'zod';
import { withInstallation } from './support/installation.ts';
import { plantIssues } from './support/many-issues.ts';
import { report, timed } from './support/measure.ts';

const RUNS = 5;

type Work = (db: TenantDb) => Promise<unknown>;

const list =
  (query: z.input<typeof issueQuery>): Work =>
  (db) =>
    listIssues(db, issueQuery.parse({ status: ['open'], ...query }));

const readsOf = (rootAssetID: string[]): Record<string, Work> => ({
  'open issues': list({}),
  'the last page': list({ page: 31_968 }),
  'by severity, last 7 days': list({ orderBy: '-severity', lastSeenAtGte: ago(days(7)).getTime() / 1000 }),
  'by EPSS': list({ orderBy: '-epss' }),
  'by asset': list({ orderBy: 'asset' }),
  'critical and KEV': list({ rating: ['critical'], isKev: true }),
  'part of a name': list({ nameIncludes: 'abc' }),
  'one root': list({ rootAssetID }),
  overdue: list({ isOverdue: true }),
  unreachable: list({ isUnreachable: true }),
  'totals by rating': (db) => tallyIssues(db, { status: ['open'] }),
  'unique issues': (db) => listUniqueIssues(db, uniqueIssueQuery.parse({ status: ['open'] })),
  'fix first, top 5': (db) => listFixActions(db, { page: 1, size: 5 }),
  'changes of a week': (db) => listChanges(db, { page: 1, size: 25, start: ago(days(7)) }),
  'coverage totals': (db) => summariseCoverage(db, {}),
});

await withInstallation(async ({ runtime: { database }, tenantId }) => {
  const system = systemDb(database);
  await plantIssues(system, tenantId);
  report('issues', await system.issue.count(), '');
  const root = await system.asset.findFirstOrThrow({ where: { isRoot: true } });

  for (const [name, read] of Object.entries(readsOf([root.id]))) {
    const times: number[] = [];
    while (times.length < RUNS) {
      const began = performance.now();
      await database.inTenant(tenantId, read);
      times.push(performance.now() - began);
    }
    report(`${name}, median`, times.toSorted((one, other) => one - other)[Math.floor(RUNS / 2)] ?? 0, 'ms');
  }

  const inTenant = (work: Work): Promise<unknown> => database.inTenant(tenantId, work);
  await timed('recording the daily totals', () => inTenant(recordDailyTotals));
  await timed('moving every due date', () => inTenant(enforcePolicy));
  await timed('a rule for one CVE', () =>
    inTenant((db) => addRule(db, { action: 'accept', alertId: 'CVE-2020-1001', reason: 'Agreed' })),
  );
  await timed('the hourly review', () => inTenant(enforcePolicy));
  await timed("accepting one root's issues", () =>
    inTenant((db) => setIssueStatus(db, { filter: { rootAssetID: [root.id] }, status: 'accepted' })),
  );
});
