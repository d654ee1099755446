import type { TenantDb } from '@foreshore/db';
import type { Runtime } from '@foreshore/runtime';
import { groupBy } from '@foreshore/shared/collections';
import { type Access, allows } from '@foreshore/shared/graph';
import { seconds } from '@foreshore/shared/time';
import { accessNeeded, type ClaimedTask, type ScheduledProbe } from '../schedule/index.ts';

const REVIEW_EVERY = seconds(1);

/** The running tasks that may no longer go as far as they were allowed to when they were claimed. */
async function revokedAmong(
  db: TenantDb,
  probes: readonly ScheduledProbe[],
  tasks: ClaimedTask[],
): Promise<ClaimedTask[]> {
  const values = tasks.flatMap(({ asset, address }) => (address ? [asset.value, address] : [asset.value]));
  const assets = await db.$queryRaw<{ id: string; type: string; value: string; insideOf: string; access: Access }[]>`
    SELECT id, type, value, inside_of AS "insideOf", access FROM assets WHERE tenant_id = ${db.tenantId}::uuid AND value = ANY(${values}::text[])`;
  const byId = new Map(assets.map(({ id, access }) => [id, access]));
  const byAddress = new Map(
    assets
      .filter(({ type }) => type.startsWith('ip'))
      .map(({ value, insideOf, access }) => [`${insideOf} ${value}`, access]),
  );

  return tasks.filter(({ probe: probeId, asset, insideOf, address, addressAccess }) => {
    const access = byId.get(asset.id) ?? 'none';
    const probe = probes.find(({ id }) => id === probeId);
    // A task can be active without an address of its own, as a zone transfer is.
    if (address === null) return !probe || !allows(access, accessNeeded(probe));
    return (
      !allows(access, asset.access) ||
      !allows(byAddress.get(`${insideOf} ${address}`) ?? 'none', addressAccess ?? 'none')
    );
  });
}

/** Runs a task's work with a signal that is aborted if the task stops being allowed. */
export type Supervisor = <T>(task: ClaimedTask, work: (revoked: AbortSignal) => Promise<T>) => Promise<T>;

/** One look for each tenant serves all its running tasks, however many lanes they are in. */
export function createSupervisor({ database, log }: Runtime, probes: readonly ScheduledProbe[]): Supervisor {
  const running = new Map<ClaimedTask, AbortController>();
  let next: NodeJS.Timeout | undefined;

  async function review(): Promise<void> {
    for (const [tenantId, tasks] of groupBy([...running.keys()], (task) => task.tenantId)) {
      try {
        for (const task of await database.inTenant(tenantId, (db) => revokedAmong(db, probes, tasks)))
          running.get(task)?.abort();
      } catch (error) {
        log.warn({ err: error, tenantId }, 'Could not review the running tasks');
      }
    }
    next = running.size > 0 ? reviewSoon() : undefined;
  }
  const reviewSoon = (): NodeJS.Timeout => setTimeout(() => void review(), REVIEW_EVERY).unref();

  return (task, work) => {
    const permit = new AbortController();
    running.set(task, permit);
    next ??= reviewSoon();
    return work(permit.signal).finally(() => running.delete(task));
  };
}
