import { setTimeout as sleep } from 'node:timers/promises';
import { type Connections, Forbidden, type Grant, isPortClosed, type Network, type Work } from '@foreshore/network';
import { messageOf } from '@foreshore/shared/errors';
import type { JobTerms, ScanJob } from '@foreshore/shared/scanning/job';
import { emptyReport, type ScanReport } from '@foreshore/shared/scanning/report';
import { type Scope, subjectOf } from '@foreshore/shared/scanning/subject';
import { storable, storableJson, truncate } from '@foreshore/shared/text';
import { seconds } from '@foreshore/shared/time';
import { lineageOf } from '@foreshore/shared/values/names';
import { asBlocked, watchForBlocking } from './blocking.ts';
import { conclude, type Repertoire } from './conclude.ts';
import { CouldNotCheck, type Probe } from './probe.ts';
import type { BrowserSettings } from './probes/discovery/screenshots/browser.ts';
import { compileReference, type ReferenceData } from './reference.ts';

const DEFAULT_TIMEOUT = seconds(60);
const MAX_PROBLEM = 500;

/** Made once, since the stack of an error costs more than most of a job. */
const ENDED = new Error('The run has ended');

export interface ScannerParts extends Repertoire {
  network: Pick<Network, 'open' | 'connections' | 'branch' | 'untilRoom'>;
  reference: ReferenceData;
  browser: BrowserSettings;
  /** How long after a refusal a port is tried again. */
  secondLookAfter: number;
}

export interface Run {
  /** When any of these is aborted, the job's connections are closed and it fails at once. */
  stoppedBy?: AbortSignal[];
  /** Jobs with the same key share their connections, until that lane is ended. */
  lane?: string;
  /** The job met a stopped resolver or a lack of descriptors on this machine, so its report is not to be trusted. */
  onOutage?: () => void;
  /** Sees what a probe or a check threw. */
  onError?: (error: unknown) => void;
}

export interface Scanner {
  /** Runs a job. It always ends, with a report, whatever the probe does. */
  scan: (job: ScanJob, run?: Run) => Promise<ScanReport>;
  /** Closes the connections that a lane's jobs have left open. */
  endLane(lane: string): void;
  close: () => Promise<void>;
}

const domainSets = new WeakMap<JobTerms, ReadonlySet<string>>();

function scopeOf({ root, terms }: ScanJob): Scope {
  const domains = domainSets.get(terms) ?? new Set(terms.verifiedDomains);
  domainSets.set(terms, domains);
  return { root, owns: (name) => lineageOf(name).some((above) => domains.has(above)) };
}

function targetOf({ asset, address, ports }: ScanJob): Grant['target'] {
  return address === null ? undefined : { address, name: asset.type === 'domain' ? asset.value : undefined, ports };
}

const workOf = ({ terms, probe }: ScanJob): Work => ({ tenantId: terms.tenantId, kind: probe });

function reportOfError({ address, site, asset }: ScanJob, error: unknown): ScanReport {
  const problem = truncate(storable(messageOf(error)), MAX_PROBLEM);
  if (error instanceof Forbidden) return emptyReport('refused', problem);
  if (isPortClosed(error) && address && (site || asset.type === 'port')) return emptyReport('closed');
  return emptyReport('failed', problem, !(error instanceof CouldNotCheck));
}

const untilAborted = (signal: AbortSignal): Promise<never> =>
  new Promise((_, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener('abort', () => reject(signal.reason));
  });

/** Gives the work a signal that is aborted when its time is up, when it is stopped, and when it has ended. */
async function within<T>(
  timeout: number,
  { stoppedBy = [] }: Run,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  if (stoppedBy.some(({ aborted }) => aborted)) throw ENDED;
  const run = new AbortController();
  const timer = setTimeout(() => run.abort(new Error(`It did not finish in ${timeout / seconds(1)} s`)), timeout);
  const end = (): void => run.abort(ENDED);
  for (const cause of stoppedBy) cause.addEventListener('abort', end);
  try {
    return await Promise.race([untilAborted(run.signal), work(run.signal)]);
  } finally {
    clearTimeout(timer);
    for (const cause of stoppedBy) cause.removeEventListener('abort', end);
    end();
  }
}

/** A scanner that runs its jobs on the calling thread. */
export function createLocalScanner(parts: ScannerParts): Scanner {
  const { browser, secondLookAfter } = parts;
  const reference = compileReference(parts.reference);
  const lanes = new Map<string, Connections>();

  function connectionsOf({ lane }: Run): Connections | undefined {
    if (lane === undefined) return undefined;
    const connections = lanes.get(lane) ?? parts.network.connections();
    lanes.set(lane, connections);
    return connections;
  }

  function endLane(lane: string): void {
    lanes.get(lane)?.close();
    lanes.delete(lane);
  }

  async function look(probe: Probe, job: ScanJob, run: Run, signal: AbortSignal): Promise<ScanReport> {
    const { tenantId, pace, mayScanAllowedNetworks } = job.terms;
    const subject = subjectOf(job);
    const scope = scopeOf(job);
    const network = parts.network.open(
      {
        target: targetOf(job),
        mayScanAllowedNetworks,
        pace,
        signal,
        work: workOf(job),
        connections: connectionsOf(run),
      },
      run.onOutage,
    );
    const watch = 'origin' in subject ? watchForBlocking(network.http, subject.origin) : undefined;

    const seen = storableJson(
      await probe.observe(subject, {
        root: scope.root,
        owns: scope.owns,
        network: watch ? { ...network, http: watch.http } : network,
        signal,
        known: job.known,
        earlier: job.earlier,
        tenantId,
        reference,
        browser,
        untilSecondLook: () => sleep(secondLookAfter, undefined, { signal }),
      }),
    );
    const blockage = await watch?.blockage();
    const report = await conclude(parts, { probe, seen, subject, scope, reference, onError: run.onError });
    return blockage ? asBlocked(report, blockage, probe) : report;
  }

  async function scan(job: ScanJob, run: Run = {}): Promise<ScanReport> {
    const probe = parts.probes.find(({ id }) => id === job.probe);
    if (!probe) return emptyReport('refused', 'This version has no such probe');

    const lookAfter = (wait: number): Promise<ScanReport> =>
      within(wait + (probe.timeout ?? DEFAULT_TIMEOUT), run, async (signal) => {
        if (wait > 0) await sleep(wait, undefined, { signal });
        return look(probe, job, run, signal);
      }).catch((error: unknown) => {
        run.onError?.(error);
        return reportOfError(job, error);
      });

    // A job that sends many requests is held back by its address's pace, which should not lie unused.
    if (job.address !== null && !probe.sendsMany) await parts.network.untilRoom(workOf(job));
    const first = await lookAfter(0);
    return first.outcome === 'closed' && job.wasOpen ? lookAfter(secondLookAfter) : first;
  }

  return { scan, endLane, close: () => Promise.resolve([...lanes.keys()].forEach(endLane)) };
}
