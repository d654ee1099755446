import { type Runtime, sourceAddresses } from '@foreshore/runtime';
import { createOutageClock, type OutageClock } from '@foreshore/runtime/outages';
import type { Scanner } from '@foreshore/scanner';
import { LRUCache } from 'lru-cache';
import { type Agents, connectAgents } from '../agents/remote.ts';
import type { Lease, Origin } from '../schedule/index.ts';
import type { Catalogue } from './catalogue.ts';

/** What runs the jobs of one lease: this worker's scanner, or an agent's. */
export interface Runner extends Pick<Scanner, 'scan'> {
  origin: Origin;
  /** Of the machine that scans. */
  outages: OutageClock;
  end(): void;
}

export interface Runners extends Pick<Agents, 'watching'> {
  runnerFor: (lease: Lease) => Runner;
  close(): Promise<void>;
}

export async function openRunners(runtime: Runtime, catalogue: Catalogue): Promise<Runners> {
  const { scanner } = catalogue;
  const agents = connectAgents(runtime, catalogue);
  const origin = { location: null, addresses: await sourceAddresses(runtime) };
  const outages = createOutageClock();
  const agentsOutages = new LRUCache<string, OutageClock>({ max: 10_000, memoMethod: () => createOutageClock() });

  return {
    runnerFor({ agent, holder }) {
      if (!agent) return { scan: scanner.scan, origin, outages, end: () => scanner.endLane(holder) };
      // An agent ends a lane when it finds that the lease has gone.
      return { ...agents.scannerOf(agent.id), origin: agent, outages: agentsOutages.memo(agent.id), end: () => {} };
    },
    watching: agents.watching,
    close: () => agents.close(),
  };
}
