import type { TenantDb } from '@foreshore/db';
import { days, hours } from '@foreshore/shared/time';
import { createDecoder, type Flow } from '../flows/index.ts';
import { markRecords, type OwnAddresses, type Tally, tallyFlow, writeRecords } from '../traffic/index.ts';

/** Beyond these, it is the exporter's clock that is wrong. */
const MAX_AGE = days(1);
const MAX_LEAD = hours(1);

const OVERLOADED = 'Packets were dropped, because the database did not keep up.';

/** What has arrived since the last write. */
export interface Batch {
  tally: Tally;
  flows: number;
  kept: number;
  rejected: number;
  format?: string;
  problem?: string;
}

export interface Exporter {
  sourceId: string;
  tenantId: string;
  own: OwnAddresses;
  /** Returns by how many records the batch has grown. */
  receive(packet: Buffer): number;
  /** Counts a packet for which there is no room. */
  drop(): void;
  /** Undefined when nothing has arrived. */
  takeBatch(): Batch | undefined;
}

function setClock(flow: Flow, now: number): void {
  if (!(flow.end > now - MAX_AGE && flow.end < now + MAX_LEAD)) flow.start = flow.end = now;
  else if (flow.start < flow.end - MAX_AGE) flow.start = flow.end;
}

export function createExporter(given: Pick<Exporter, 'sourceId' | 'tenantId' | 'own'>): Exporter {
  const decoder = createDecoder();
  let batch: Batch | undefined;
  const current = (): Batch => (batch ??= { tally: new Map(), flows: 0, kept: 0, rejected: 0 });

  function reject(problem: string): void {
    current().rejected++;
    current().problem = problem;
  }

  const exporter: Exporter = {
    ...given,
    receive(packet) {
      const { flows, format, problem } = decoder.decode(packet);
      const [held, now] = [current(), Date.now()];
      const before = held.tally.size;
      if (problem) reject(problem);
      else held.format = format;
      held.flows += flows.length;
      for (const flow of flows) {
        setClock(flow, now);
        if (tallyFlow(held.tally, flow, exporter.own)) held.kept++;
      }
      return held.tally.size - before;
    },
    drop: () => reject(OVERLOADED),
    takeBatch() {
      const taken = batch;
      batch = undefined;
      return taken;
    },
  };
  return exporter;
}

export async function writeBatch(db: TenantDb, sourceId: string, batch: Batch): Promise<void> {
  const { tally, flows, kept, rejected, format, problem } = batch;
  // This also makes two collectors that hear the same exporter write in turn.
  const { count } = await db.trafficSource.updateMany({
    where: { tenantId: db.tenantId, id: sourceId },
    data: {
      flows: { increment: flows },
      kept: { increment: kept },
      rejected: { increment: rejected },
      format,
      problem,
      receivedAt: new Date(),
    },
  });
  if (count === 0) return;
  const records = [...tally.values()];
  await writeRecords(db, sourceId, records);
  await markRecords(db, records);
}
