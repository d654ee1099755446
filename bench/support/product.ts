import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NETWORK } from './company.ts';
import { report, until } from './measure.ts';
import { processorTimeOf, workerOf } from './processor-time.ts';
import type { SealedNetwork } from './sealed.ts';
import { servedSoFar } from './web-server.ts';

export const COMMAND = 'apps/cli/dist/foreshore.js';
const API = 'http://127.0.0.1:3000/api';
const LOGIN = { email: 'operator@provider.example', password: 'a long enough password' };

export interface Customer {
  rootIds: string[];
  /** Calls the API as the operator, in this tenant. */
  call: Call;
  /** Turns the roots on, or scans them again. */
  start(ports?: 'top' | 'all'): Promise<void>;
  /** The same, and waits for the scans to end. */
  scan(ports?: 'top' | 'all'): Promise<void>;
  /** How many rows a list has. */
  count(path: string): Promise<number>;
}

export interface Product {
  /** A customer with approved roots, which are not yet turned on. */
  addCustomer(type: string, ...values: string[]): Promise<Customer>;
  /** The most memory that the worker has held, in megabytes. */
  workerPeak(): number;
  /** Reports the processor time and the requests that some work takes, and returns the time in seconds. */
  costOf(work: () => Promise<unknown>): Promise<number>;
}

type ApiResponse<T> = { data: T; pagination: { totalItems: number } };
type Call = <T = { id: string }>(method: string, path: string, body?: object) => Promise<ApiResponse<T>>;

const caller =
  (headers: Record<string, string>): Call =>
  async <T>(method: string, path: string, body?: object) => {
    const response = await fetch(API + path, {
      method,
      headers: { ...headers, ...(body && { 'Content-Type': 'application/json' }) },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return (await response.json()) as ApiResponse<T>;
  };

async function addCustomer(token: string, type: string, ...values: string[]): Promise<Customer> {
  const authorization = { Authorization: `Bearer ${token}` };
  const { data: tenant } = await caller(authorization)('POST', '/portfolio/customers', { name: values[0] });
  const call = caller({ ...authorization, 'X-Tenant': tenant.id });
  await call('PATCH', `/operator/tenants/${tenant.id}`, { mayScanAllowedNetworks: true });
  const ids: string[] = [];
  for (const value of values) {
    const { id } = (await call('POST', '/assets', { type, value })).data;
    await call('PUT', `/assets/${id}`, { scanMode: 'disabled' });
    await call('POST', `/operator/roots/${id}/approve`, { authorisedBy: 'The benchmark' });
    ids.push(id);
  }

  let isOn = false;
  async function start(ports = 'top'): Promise<void> {
    for (const id of ids) {
      if (isOn) await call('POST', '/scans', { rootAssetId: id, ports });
      else await call('PUT', `/assets/${id}`, { scanMode: 'active' });
    }
    isOn = true;
  }

  return {
    rootIds: ids,
    call,
    start,
    async scan(ports) {
      await start(ports);
      await until(async () => {
        const { data: scans } = await call<{ state: string }[]>('GET', '/scans');
        return scans.every(({ state }) => state === 'completed');
      });
    },
    count: async (path) => (await call('GET', path)).pagination.totalItems,
  };
}

const workerPeak = (product: string): number =>
  Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${workerOf(product)}/status`, 'utf8'))?.[1]) / 1024;

async function costOf(product: string, work: () => Promise<unknown>): Promise<number> {
  const read = async (): Promise<Record<string, number>[]> => [processorTimeOf(product), await servedSoFar()];
  const before = await read();
  await work();
  const [times = [], counts = []] = (await read()).map((figures, index) =>
    Object.entries(figures).map(([what, figure]) => ({ what, added: figure - (before[index]?.[what] ?? 0) })),
  );
  const total = times.reduce((sum, { added }) => sum + added, 0);
  report('processor time', total, 's');
  for (const { what, added } of times) report(`  ${what}`, added, 's');
  for (const { what, added } of counts) report(what, added, '');
  return total;
}

/** The built `foreshore start` on an empty installation, driven through REST. Node's profiling flags are passed on to it. */
export async function withProduct(
  { folder, authority }: SealedNetwork,
  settings: Record<string, string>,
  work: (product: Product) => Promise<void>,
): Promise<void> {
  const env = {
    PATH: process.env.PATH,
    SCAN_THREADS: process.env.SCAN_THREADS,
    DATA_DIR: mkdtempSync(join(folder, 'data-')),
    NODE_EXTRA_CA_CERTS: authority,
    ALLOWED_NETWORKS: NETWORK,
    FEEDS_OFF: 'all',
    SCREENSHOTS: 'false',
    API_RATE_LIMIT: '1000000',
    LOG_LEVEL: 'error',
    ...settings,
  };
  const flags = process.execArgv.filter((flag) => /^--(cpu|heap|perf-basic)-prof/.test(flag));
  const child = spawn(process.execPath, [...flags, COMMAND, 'start'], { env, stdio: ['ignore', 'ignore', 'inherit'] });
  const ended = once(child, 'exit');
  try {
    const guest = caller({});
    await until(() => guest('GET', '/health').then(Boolean, () => child.exitCode !== null));
    await guest('POST', '/auth/signup', { ...LOGIN, user_details: [{ name: 'First Name', value: 'Operator' }] });
    const token = (await guest<{ auth_token: string }>('POST', '/auth/login', LOGIN)).data.auth_token;
    const call = caller({ Authorization: `Bearer ${token}` });
    await until(async () => (await call<{ workers: [] }>('GET', '/operator/status')).data.workers.length > 0);
    await work({
      addCustomer: (...root) => addCustomer(token, ...root),
      workerPeak: () => workerPeak(String(child.pid)),
      costOf: (task) => costOf(String(child.pid), task),
    });
  } finally {
    child.kill();
    await ended;
  }
}
