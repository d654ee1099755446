import { startApi, startMonitor } from '@foreshore/api';
import { isFirstSignUp, setupToken } from '@foreshore/core/identity/accounts';
import { expectFeeds } from '@foreshore/feeds/commands';
import { publicUrlOf, type Runtime } from '@foreshore/runtime';
import { openInstallation, prepareDatabase, requireSharedDatabase } from './installation.ts';
import { type Lifetime, withLifetime } from './lifetime.ts';
import { superviseWorker } from './worker-process.ts';

async function monitor(lifetime: Lifetime, runtime: Runtime, role: 'api' | 'worker'): Promise<void> {
  const port = runtime.settings.MONITOR_PORT;
  if (!port) return;
  const server = await startMonitor(runtime, role, port);
  lifetime.onStop(() => server.stop());
}

async function serve(lifetime: Lifetime, runtime: Runtime): Promise<void> {
  const api = await startApi(runtime);
  lifetime.onStop(() => api.stop());
  await monitor(lifetime, runtime, 'api');
  const url = publicUrlOf({ ...runtime.settings, PORT: api.port });
  console.log(`Foreshore is running at ${url}`);
  if (await isFirstSignUp(runtime))
    console.log(`Create the first account at ${url}/auth/signup?setup_token=${setupToken(runtime)}`);
}

export const runEverything = (): Promise<void> =>
  withLifetime(async (lifetime) => {
    const runtime = await openInstallation(lifetime);
    await expectFeeds(runtime, { isRestart: true });
    await serve(lifetime, runtime);
    lifetime.onStop(superviseWorker(runtime));
    await lifetime.stopAsked;
  });

export const runApi = (): Promise<void> =>
  withLifetime(async (lifetime) => {
    requireSharedDatabase('api');
    const runtime = await openInstallation(lifetime);
    await expectFeeds(runtime, { isRestart: false });
    await serve(lifetime, runtime);
    await lifetime.stopAsked;
  });

export const runWorker = (): Promise<void> =>
  withLifetime(async (lifetime) => {
    requireSharedDatabase('worker');
    const runtime = await openInstallation(lifetime);
    // The scanner is large, and the API's process never needs it.
    const { startWorker } = await import('@foreshore/worker');
    const worker = await startWorker(runtime, { usesThreads: true });
    lifetime.onStop(() => worker.stop());
    await monitor(lifetime, runtime, 'worker');
    runtime.log.info('The worker is running');
    await lifetime.stopAsked;
  });

export const runMigrations = (): Promise<void> =>
  withLifetime(async (lifetime) => {
    await prepareDatabase(lifetime);
    console.log('The database is up to date.');
  });
