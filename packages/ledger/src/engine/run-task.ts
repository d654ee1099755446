import { setTimeout as sleep } from 'node:timers/promises';
import { Forbidden } from '@foreshore/network';
import type { Runtime } from '@foreshore/runtime';
import { isOutage } from '@foreshore/runtime/outages';
import { messageOf } from '@foreshore/shared/errors';
import { slowerPace } from '@foreshore/shared/pace';
import type { JobTerms, ScanJob } from '@foreshore/shared/scanning/job';
import { emptyReport, type ScanReport } from '@foreshore/shared/scanning/report';
import { subjectOf } from '@foreshore/shared/scanning/subject';
import { storable, truncate } from '@foreshore/shared/text';
import type { Result } from '../record/result.ts';
import { type ClaimedTask, isAllowed, MAX_ATTEMPTS, type TenantTerms } from '../schedule/index.ts';
import type { Catalogue } from './catalogue.ts';
import type { Recall } from './recall.ts';
import type { Runner } from './runners.ts';

const notAllowed = (): ScanReport => emptyReport('refused', 'It is outside what may be scanned now');

interface Run {
  task: ClaimedTask;
  terms: TenantTerms;
  recall: Recall;
  runner: Runner;
  stopping: AbortSignal;
  revoked: AbortSignal;
}

/** A tenant can have thousands of roots, so its jobs share one list of them. */
const jobTerms = new WeakMap<TenantTerms, JobTerms>();

function termsOf({ settings: { SCAN_PACE } }: Runtime, { task, terms }: Run): JobTerms {
  const shared = jobTerms.get(terms) ?? {
    tenantId: task.tenantId,
    pace: slowerPace(SCAN_PACE, terms.pace ?? SCAN_PACE),
    mayScanAllowedNetworks: terms.mayScanAllowedNetworks,
    verifiedDomains: [...terms.verifiedDomains],
  };
  jobTerms.set(terms, shared);
  return shared;
}

/** A shared address is never swept, so its ports are simply tried. Any other port has a task because it was seen open. */
const wasOpen = ({ addressAccess, earlier, lastOutcome }: ClaimedTask): boolean =>
  addressAccess === 'full' || earlier !== null || (lastOutcome !== null && lastOutcome !== 'closed');

async function runOnce(runtime: Runtime, catalogue: Catalogue, run: Run, onOutage: () => void): Promise<ScanReport> {
  const { task, recall, stopping, revoked } = run;
  const { tenantId, insideOf, asset, target, address, site, root, earlier } = task;
  const probe = catalogue.probes.find(({ id }) => id === task.probe);
  if (!probe) return emptyReport('refused', 'This version has no such probe');
  if (!root || !isAllowed(probe, task)) return notAllowed();
  if (task.attempts > MAX_ATTEMPTS) return emptyReport('failed', 'The worker stopped during every attempt');

  const onError = (error: unknown): void => {
    if (isOutage(error)) onOutage();
    if (error instanceof TypeError) runtime.log.error({ err: error, probe: probe.id }, 'A probe or a check failed');
  };

  try {
    const job: ScanJob = {
      probe: probe.id,
      asset,
      target,
      address,
      ports: task.addressAccess === 'full' ? 'all' : 'web',
      site,
      root,
      terms: termsOf(runtime, run),
      wasOpen: wasOpen(task),
      earlier,
      known:
        probe.recallsOnlyOnRetry && task.attempts === 1
          ? undefined
          : await recall({ tenantId, insideOf, probe, subject: { ...subjectOf(task), earlier } }),
    };
    const report = await run.runner.scan(job, {
      stoppedBy: [stopping, revoked],
      lane: task.holder,
      onOutage,
      onError,
    });
    return revoked.aborted && report.outcome !== 'observed' ? notAllowed() : report;
  } catch (error) {
    onError(error);
    const problem = truncate(storable(messageOf(error)), 500);
    return error instanceof Forbidden ? emptyReport('refused', problem) : emptyReport('failed', problem, true);
  }
}

/** What was seen during an outage of the scanner's own is thrown away and looked at again, at no cost in attempts. */
async function runUndisturbed(runtime: Runtime, catalogue: Catalogue, run: Run): Promise<ScanReport> {
  for (;;) {
    let isDisturbed = false;
    const report = await runOnce(runtime, catalogue, run, () => (isDisturbed = true));
    const wait = isDisturbed && run.runner.outages.nextWait();
    if (!wait) return report;
    await sleep(wait, undefined, { signal: run.stopping }).catch(() => {});
    if (run.stopping.aborted || run.revoked.aborted) return notAllowed();
  }
}

/** Makes a task into a job, and has the scanner run it. It always ends, with a result. */
export async function runTask(runtime: Runtime, catalogue: Catalogue, run: Run): Promise<Result> {
  const report = await runUndisturbed(runtime, catalogue, run);
  return { ...report, task: run.task, willRetry: report.mayRetry && run.task.attempts < MAX_ATTEMPTS };
}
