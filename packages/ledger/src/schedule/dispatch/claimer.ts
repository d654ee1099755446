import { planForAnyTenant } from '@foreshore/db';
import type { Runtime } from '@foreshore/runtime';
import { groupBy } from '@foreshore/shared/collections';
import { seconds } from '@foreshore/shared/time';
import { LRUCache } from 'lru-cache';
import { inBatches } from '../../batches.ts';
import type { ScheduledProbe } from '../probe.ts';
import { type ClaimedTask, claimTasks, type TenantTerms, tenantTerms, type Wish } from './claim.ts';
import { type Origin, recordSources } from './sources.ts';
import { recordVisits } from './visits.ts';

const MAX_LANES = 100;
const TERMS_LIFE = seconds(3);

type Request = Wish & { tenantId: string; origin: Origin; isFirst: boolean };

export type Claimer = (request: Request) => Promise<{ tasks: ClaimedTask[]; terms: TenantTerms }>;

/** One transaction serves all the lanes of a tenant that have room. A lane's first claim always gets fresh terms. */
export function createClaimer({ database }: Runtime, probes: readonly ScheduledProbe[]): Claimer {
  const known = new LRUCache<string, TenantTerms>({ max: 1000, ttl: TERMS_LIFE });

  const staying = new Set(probes.filter(({ staysOnServer }) => staysOnServer).map(({ id }) => id));

  return inBatches({
    keyOf: ({ tenantId }: Request) => tenantId,
    most: MAX_LANES,
    together: (requests) =>
      database.inTenant(requests[0].tenantId, async (db) => {
        await planForAnyTenant(db);
        const tasks = await claimTasks(db, probes, requests);
        await recordVisits(db, probes, tasks);
        const last = known.get(db.tenantId);
        const hasNewRoot = tasks.some(({ root }) => root?.type === 'domain' && !last?.verifiedDomains.has(root.value));
        const recent = hasNewRoot || requests.some(({ isFirst }) => isFirst) ? undefined : last;
        const terms = recent ?? (await tenantTerms(db));
        if (!recent) known.set(db.tenantId, terms);
        const byHolder = groupBy(tasks, ({ holder }) => holder);
        await recordSources(
          db,
          requests.map(({ holder, origin }) => ({
            origin,
            tasks: (byHolder.get(holder) ?? []).filter(({ probe }) => !staying.has(probe)),
          })),
        );
        return requests.map(({ holder }) => ({ tasks: byHolder.get(holder) ?? [], terms }));
      }),
  });
}
