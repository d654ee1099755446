import { startApi } from '@foreshore/api';
import { expectFeeds } from '@foreshore/feeds/commands';
import { type Lab, LAB_ABUSECH_KEY, LAB_NETWORKS, startLab } from '@foreshore/lab';
import { type Demo, openRuntime, publicUrlOf, randomToken, readSettings, type Runtime } from '@foreshore/runtime';
import { minutes } from '@foreshore/shared/time';
import { startWorker } from '@foreshore/worker';
import { startAgent } from './agent.ts';
import { practiceOn } from './practice.ts';
import { createAccounts, OWNER, VISITOR } from './seed/accounts.ts';
import { seed } from './seed/index.ts';
import { buildWorld } from './world/index.ts';

export interface DemoOptions {
  /** An empty database that has been migrated. */
  databaseUrl: string;
  dataDir: string;
  /** As in the environment, over the demo's own. */
  settings?: Record<string, string | undefined>;
}

export interface RunningDemo {
  url: string;
  runtime: Runtime;
  lab: Lab;
  /** Of the read-only account. */
  credentials: Demo['credentials'];
  /** For `POST /api/auth/full-account`. */
  fullAccountToken: string;
  fullAccountUrl: string;
  /** Resolves when the first scan has ended and the history has been generated, or when the demo is stopped before. */
  ready: Promise<void>;
  stop(): Promise<void>;
}

const SETTINGS = {
  ALLOWED_NETWORKS: LAB_NETWORKS.join(),
  INTEGRATION_NETWORKS: LAB_NETWORKS.join(),
  ABUSECH_AUTH_KEY: LAB_ABUSECH_KEY,
  SCAN_PACE: 'fast',
  SCAN_SOURCE_ADDRESSES: '192.0.2.250',
  DNS_RATE: '1000000',
  LOG_LEVEL: 'error',
};

/**
 * Starts the product on the practice network, and returns once the console can be logged in to. The first scan and
 * the rest of the seeding go on behind it.
 */
export async function startDemo({ databaseUrl, dataDir, settings }: DemoOptions): Promise<RunningDemo> {
  const stopping = new AbortController();
  const steps: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    stopping.abort();
    for (const step of steps.splice(0).toReversed()) await step();
  }

  try {
    const lab = await startLab();
    steps.push(() => lab.close());
    const forgetting = setInterval(() => lab.forget(), minutes(1));
    steps.push(() => clearInterval(forgetting));
    const world = await buildWorld(lab);

    const read = readSettings({ ...SETTINGS, ...settings, DATA_DIR: dataDir });
    const runtime = await openRuntime({ ...read, DATABASE_URL: databaseUrl }, lab.transport);
    steps.push(() => runtime.close());
    await expectFeeds(runtime, { isRestart: true });
    const worker = await startWorker(runtime);
    steps.push(() => worker.stop());

    const cast = await createAccounts(runtime);
    const key = randomToken();
    const demo: Demo = {
      credentials: VISITOR,
      fullAccount: { email: OWNER, key },
      isReady: false,
      practice: practiceOn(world),
    };
    runtime.demo = demo;
    const api = await startApi(runtime);
    steps.push(() => api.stop());
    runtime.settings.PORT = api.port;
    const url = publicUrlOf(runtime.settings);

    const { id: locationId, token } = await cast.halcyon.api.sharedLocations.add({ name: 'Frankfurt' });
    steps.push(startAgent(runtime, lab, token));

    const ready = seed({ ...cast, runtime, world, locationId, signal: stopping.signal }).then(
      () => void (demo.isReady = true),
      (error: unknown) => (stopping.signal.aborted ? undefined : Promise.reject(error)),
    );
    steps.push(() => ready.catch(() => {}));
    const fullAccountUrl = `${url}/auth/full-account?token=${key}`;
    return { url, runtime, lab, credentials: VISITOR, fullAccountToken: key, fullAccountUrl, ready, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
