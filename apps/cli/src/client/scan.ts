import { setTimeout as sleep } from 'node:timers/promises';
import { hostLabel } from '@foreshore/shared/hostnames';
import { quoted } from '@foreshore/shared/query/text';
import { GAP_CAUSES } from '@foreshore/shared/schemas/coverage';
import type { IssueDetail, IssueView } from '@foreshore/shared/schemas/issues';
import type { ScanGap, ScanView } from '@foreshore/shared/schemas/scans';
import { type Rating, RATINGS } from '@foreshore/shared/severity';
import { plural } from '@foreshore/shared/text';
import { minutes, seconds } from '@foreshore/shared/time';
import { canonicalAddress } from '@foreshore/shared/values/addresses';
import { type Api, openApi, type Sent } from './api.ts';
import { toSarif } from './sarif.ts';
import { asJson, print, printable, table } from './terminal.ts';

const EXIT = { clean: 0, found: 3, unchecked: 4 };
const POLL_EVERY = seconds(1);

interface Options {
  wait?: boolean;
  failOn?: Rating;
  format: 'table' | 'json' | 'sarif';
  allPorts?: boolean;
  /** In minutes. */
  timeout: number;
  tenant?: string;
}

type Scan = Sent<ScanView>;

function progressOf({ state, waitsFor, problem, progress: { settled, total } }: Scan): string {
  if (waitsFor) return `Waiting for an agent at ${waitsFor}.`;
  return state === 'queued' ? `Queued. ${problem ?? ''}`.trim() : `${settled} of ${plural(total, 'task')} done.`;
}

async function untilEnded(api: Api, started: Scan, timeout: number): Promise<Scan> {
  const deadline = Date.now() + minutes(timeout);
  let [scan, shown] = [started, ''];
  while (!scan.endedAt && Date.now() < deadline) {
    const line = printable(progressOf(scan));
    if (line !== shown) console.error(line);
    shown = line;
    await sleep(POLL_EVERY);
    scan = await api.get<ScanView>(`/scans/${scan.id}`);
  }
  return scan;
}

/** Why the absence of issues would prove nothing. Empty when all of the host was checked. */
async function doubtsOf(api: Api, scan: Scan, { timeout }: Options): Promise<string[]> {
  if (!scan.endedAt) return [`The scan has not ended within ${plural(timeout, 'minute')}. It goes on at the server.`];
  if (scan.state !== 'completed')
    return [`The scan ${scan.state === 'failed' ? 'failed' : 'was cancelled'}. ${scan.problem ?? ''}`.trim()];
  const gaps = await api.get<ScanGap[]>(`/scans/${scan.id}/gaps`);
  return gaps.map(({ value, cause, reason }) => `${value}: ${GAP_CAUSES[cause].label}. ${reason}`);
}

async function withDetails(api: Api, issues: Sent<IssueView>[]): Promise<Sent<IssueDetail>[]> {
  const details: Sent<IssueDetail>[] = [];
  for (const { id } of issues) details.push(await api.get<IssueDetail>(`/vulnerabilities/${id}`));
  return details;
}

const rowOf = ({ severity, name, kev, confidence, asset, hostnames }: Sent<IssueView>): string[] => [
  `${severity.rating} ${severity.score.toFixed(1)}${kev ? ' KEV' : ''}`,
  name,
  hostLabel(asset, hostnames),
  confidence,
];

export async function runScan(target: string, options: Options): Promise<void> {
  const { failOn, format } = options;
  const api = await openApi(options.tenant);
  const started = await api.post<ScanView>('/scans', { host: target, ports: options.allPorts ? 'all' : 'top' });
  const host = started.host ?? target;
  // A gate or a report without a result would pass for a clean one.
  if (!options.wait && !failOn && format !== 'sarif')
    return print(
      format === 'json' ? asJson({ scan: started }) : `Scanning ${host}: ${api.url}/scans/history/${started.id}`,
    );

  const scan = await untilEnded(api, started, options.timeout);
  const notChecked = await doubtsOf(api, scan, options);
  const query = `${canonicalAddress(host) ? 'ip' : 'name'}:${quoted(host)}`;
  const issues = await api.list<IssueView>('/vulnerabilities', { query, status: 'open', orderBy: '-severity' });

  if (format === 'table' && issues.length > 0)
    await print(table(['SEVERITY', 'ISSUE', 'WHERE', 'CONFIDENCE'], issues.map(rowOf)));
  if (format !== 'table') {
    const result = { scan, issues: await withDetails(api, issues), notChecked };
    await print(asJson(format === 'json' ? result : toSarif({ ...result, host, consoleUrl: api.url })));
  }

  const failing = issues.filter(
    ({ severity }) => failOn && RATINGS.indexOf(severity.rating) <= RATINGS.indexOf(failOn),
  );
  for (const doubt of notChecked) console.error(`Not checked in full. ${printable(doubt)}`);
  console.error(
    `${host} has ${plural(issues.length, 'open issue')}${failOn ? `, ${failing.length} of them ${failOn} or worse` : ''}.`,
  );
  if (failing.length > 0) process.exitCode = EXIT.found;
  else process.exitCode = notChecked.length > 0 ? EXIT.unchecked : EXIT.clean;
}
