import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { systemDb } from '@foreshore/db/system';
import { type Runtime, sourceAddresses, VERSION } from '@foreshore/runtime';
import { megabytes } from '@foreshore/shared/bytes';
import type { InstanceStatus } from '@foreshore/shared/schemas/operator';
import { ago, seconds } from '@foreshore/shared/time';
import { outboxStatus } from '../../delivery/mail/index.ts';

const HEARTBEAT = seconds(10);
const SILENT_AFTER = 3 * HEARTBEAT;

export async function setInstancePaused({ database }: Runtime, isPaused: boolean): Promise<void> {
  const { instancePause } = systemDb(database);
  await (isPaused ? instancePause.createMany({ data: {}, skipDuplicates: true }) : instancePause.deleteMany());
}

export async function instanceStatus(runtime: Runtime): Promise<InstanceStatus> {
  const { database, jobs, settings, privateDatabase } = runtime;
  const db = systemDb(database);
  const now = new Date();
  const due = await db.task.aggregate({ where: { dueAt: { lte: now } }, _count: true, _min: { dueAt: true } });
  return {
    pausedAt: (await db.instancePause.findFirst())?.pausedAt ?? null,
    databaseOutage: privateDatabase?.lastOutage() ?? null,
    stuckMail: await outboxStatus(runtime),
    queueBackend: settings.REDIS_URL ? 'redis' : 'postgres',
    engine: {
      scans: await db.scan.count({ where: { endedAt: null } }),
      dueTasks: due._count,
      oldestDueAt: due._min.dueAt,
      lanesHeld: await db.lane.count({ where: { holder: { not: null }, expiresAt: { gt: now } } }),
    },
    ...(await jobs.status()),
    workers: await db.workerProcess.findMany({
      where: { seenAt: { gt: ago(SILENT_AFTER) } },
      orderBy: { startedAt: 'asc' },
    }),
  };
}

/**
 * Keeps this worker on the operator's list, and gives it its share of SCAN_MAX_RATE among those that are running.
 * Returns how to take it off.
 */
export async function announceWorker(runtime: Runtime): Promise<() => Promise<void>> {
  const { database, network, settings } = runtime;
  const addresses = await sourceAddresses(runtime);
  const { workerProcess } = systemDb(database);
  const id = randomUUID();

  async function beat(): Promise<void> {
    const update = { seenAt: new Date(), memoryMb: Math.round(process.memoryUsage.rss() / megabytes(1)) };
    await workerProcess.upsert({
      where: { id },
      update,
      create: { id, host: hostname(), pid: process.pid, version: VERSION, addresses, ...update },
    });
    await workerProcess.deleteMany({ where: { seenAt: { lt: ago(SILENT_AFTER) } } });
    if (settings.SCAN_MAX_RATE) network.capRate(settings.SCAN_MAX_RATE / Math.max(1, await workerProcess.count()));
  }

  await beat();
  const timer = setInterval(() => void beat().catch(() => {}), HEARTBEAT);
  return async () => {
    clearInterval(timer);
    await workerProcess.deleteMany({ where: { id } }).catch(() => {});
  };
}
