import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startApi } from '@foreshore/api';
import { systemDb } from '@foreshore/db/system';
import { LAB_NETWORKS } from '@foreshore/lab';
import { readSettings } from '@foreshore/runtime';
import { startWorker } from '@foreshore/worker';
import { client, signUp } from './client.ts';
import { borrowRuntime } from './installation.ts';
import { everyProbe, withFeedsFailed } from './short-cuts.ts';

const QUICK = { poll: 150, retry: 10, secondLook: 10 };

/** The real API, queue, worker and database, on the practice network. */
export async function startProduct(lab, { settings = {}, catalogue = {}, timing = {}, logTo } = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), 'foreshore-test-'));
  const environment = {
    PORT: '0',
    DATA_DIR: dataDir,
    SIGNUP: 'open',
    NOTIFY_DELAY: '86400',
    API_RATE_LIMIT: '1000000',
    SCAN_PACE: 'fast',
    DNS_RATE: '1000000',
    SCREENSHOTS: 'false',
    ALLOWED_NETWORKS: LAB_NETWORKS.join(),
    LOG_LEVEL: process.env.LOG_LEVEL ?? 'error',
    // A catalogue with no interpreters reads no feed.
    FEEDS_OFF: catalogue.interpreters?.length === 0 ? 'all' : undefined,
    ...settings,
  };
  const runtime = await borrowRuntime(readSettings(environment), lab.transport, logTo);
  const parts = { ...catalogue, probes: catalogue.probes ?? everyProbe(lab, runtime.settings) };
  const newWorker = () => startWorker(runtime, { catalogue: parts, timing: { ...QUICK, ...timing } });
  let worker = await (environment.FEEDS_OFF === undefined ? withFeedsFailed(runtime, newWorker) : newWorker());
  const api = await startApi(runtime);
  const url = `http://127.0.0.1:${api.port}`;
  runtime.settings.PORT = api.port;

  return {
    url,
    runtime,
    /** Sees every tenant. For setting a scene that the API cannot, such as the passing of time. */
    db: systemDb(runtime.database),
    guest: client(url),
    /** The first to sign up is the operator, and the only one whose tenant starts out allowed on the practice network. */
    signUp: (email) => signUp(url, lab, email),
    stopWorker: () => worker.stop(),
    async startWorker() {
      worker = await newWorker();
    },
    async stop() {
      await Promise.all([api.stop(), worker.stop()]);
      await runtime.close();
      rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
