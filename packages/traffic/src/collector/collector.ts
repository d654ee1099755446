import { receiveDatagrams } from '@foreshore/network';
import type { Runtime } from '@foreshore/runtime';
import { inTenants } from '@foreshore/runtime/tenants';
import { messageOf } from '@foreshore/shared/errors';
import { minutes, seconds } from '@foreshore/shared/time';
import { EXPORTERS_CHANNEL, readOwnAddresses } from '../conversations/index.ts';
import { countDiscarded, createExporter, type Exporter, writeBatch } from './exporter.ts';
import { discardedAt } from './overflow.ts';

const WRITE_EVERY = seconds(5);
const REFRESH_EVERY = minutes(1);

/** Records in memory, for all exporters together, with those that are being written. */
const WRITE_AT = 50_000;
const MAX_HELD = 200_000;
const MAX_STRANGERS_LOGGED = 100;

/** Runs `work` once at a time. A call during a run makes one more run follow it. */
function inTurn(work: () => Promise<void>, onError: (error: unknown) => void): () => Promise<void> {
  let last = Promise.resolve();
  let isWaiting = false;
  return () => {
    if (isWaiting) return last;
    isWaiting = true;
    last = last
      .then(() => {
        isWaiting = false;
        return work();
      })
      .catch(onError);
    return last;
  };
}

/** Collects NetFlow and IPFIX on `FLOW_PORT`, if that is set. Returns how to stop, which writes what is held. */
export async function startCollector(runtime: Runtime): Promise<() => Promise<void>> {
  const { settings, database, log } = runtime;
  const { FLOW_HOST: host, FLOW_PORT: port } = settings;
  if (!port) return () => Promise.resolve();
  let exporters = new Map<string, Exporter>();
  const strangers = new Set<string>();
  let [waiting, writing, discarded] = [0, 0, 0];
  let closeSocket: (() => void) | undefined;
  const warn = (message: string) => (error: unknown) => log.warn({ err: error }, message);

  const write = inTurn(async () => {
    const before = discarded;
    // A port that another worker holds has that worker's count, and one that has been closed has none.
    if (closeSocket) discarded = Math.max(before, await discardedAt(port));
    const batches = Array.from(exporters.values(), (exporter) => [exporter, exporter.takeBatch()] as const);
    [writing, waiting] = [waiting, 0];
    countDiscarded(
      batches.flatMap(([, batch]) => batch ?? []),
      discarded - before,
    );
    for (const [exporter, batch] of batches) {
      if (!batch) continue;
      try {
        await database.inTenant(exporter.tenantId, (db) => writeBatch(db, exporter.sourceId, batch));
      } catch (error) {
        exporter.countLost(batch);
        log.warn({ err: error }, 'Flows were lost');
      }
    }
    writing = 0;
  }, warn('Flows were lost'));

  function receive(packet: Buffer, sender: string): void {
    const exporter = exporters.get(sender);
    if (!exporter) {
      if (strangers.has(sender) || strangers.size >= MAX_STRANGERS_LOGGED) return;
      strangers.add(sender);
      log.warn({ sender }, 'Ignoring flows from an address that is the exporter of no tenant with monitoring on');
      return;
    }
    waiting += exporter.receive(packet, waiting + writing < MAX_HELD);
    if (waiting >= WRITE_AT) void write();
  }

  const refresh = inTurn(async () => {
    const isExporter = { exporterAddress: { not: null } };
    const tenants = { archivedAt: null, isTrafficMonitoringEnabled: true, trafficSources: { some: isExporter } };
    const next = new Map<string, Exporter>();
    await inTenants(runtime, { to: 'read the flow exporters', tenants }, async (db) => {
      const { tenantId } = db;
      const own = await readOwnAddresses(db);
      const ofTenant = await db.trafficSource.findMany({ where: { tenantId, ...isExporter } });
      for (const { id: sourceId, exporterAddress } of ofTenant) {
        const known = exporters.get(exporterAddress ?? '');
        const exporter = known?.sourceId === sourceId ? known : createExporter({ sourceId, tenantId, own });
        next.set(exporterAddress ?? '', Object.assign(exporter, { own }));
      }
    });
    exporters = next;

    // A second worker on the machine finds the port taken, and takes over if the first one goes.
    closeSocket ??= await receiveDatagrams({ host, port }, receive, warn('The flow collector met an error')).catch(
      (error: unknown) => {
        log.error(`Cannot collect flows on ${host} port ${port}: ${messageOf(error)}. Check FLOW_HOST and FLOW_PORT.`);
        return undefined;
      },
    );
  }, warn('Could not read the flow exporters'));

  await refresh();
  const stopListening = database.listen(EXPORTERS_CHANNEL, () => void refresh());
  const timers = [setInterval(() => void write(), WRITE_EVERY), setInterval(() => void refresh(), REFRESH_EVERY)];
  return async () => {
    for (const timer of timers) clearInterval(timer);
    await stopListening();
    await write();
    await refresh();
    closeSocket?.();
    await write();
  };
}
