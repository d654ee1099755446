import { type Database, openDatabase, openQueues, type Queues } from '@foreshore/db';
import type { LocalPostgres } from '@foreshore/db/local';
import { createNetwork, type Network, type Transport } from '@foreshore/network';
import { isPrivate } from '@foreshore/shared/values/internal';
import type { DestinationStream } from 'pino';
import type { Demo } from './demo.ts';
import { type Jobs, jobsOn } from './jobs.ts';
import { type Log, openLog } from './log.ts';
import { createMetrics, type Metrics } from './metrics.ts';
import { openSecrets, type Secrets } from './secrets.ts';
import type { Settings } from './settings/index.ts';
import { VERSION } from './version.ts';

/** The connections that one process holds. */
export interface Runtime {
  settings: Settings;
  log: Log;
  metrics: Metrics;
  database: Database;
  queues: Queues;
  jobs: Jobs;
  network: Network;
  secrets: Secrets;
  demo?: Demo;
  /** In the process that runs the private Postgres. */
  privateDatabase?: Pick<LocalPostgres, 'lastOutage'>;
  close(): Promise<void>;
}

export function userAgentOf({ SCANNER_CONTACT, PUBLIC_URL }: Settings): string {
  const contact = SCANNER_CONTACT ?? PUBLIC_URL;
  return `Foreshore/${VERSION} (attack surface scanner${contact ? `; +${contact}` : ''})`;
}

export function openNetwork(settings: Settings, transport: Transport): Network {
  return createNetwork(transport, {
    allowedNetworks: settings.ALLOWED_NETWORKS ?? [],
    integrationNetworks: settings.INTEGRATION_NETWORKS ?? [],
    dnsRate: settings.DNS_RATE,
    dataProxy: settings.FEED_PROXY,
    userAgent: userAgentOf(settings),
  });
}

/** Where this process's scans come from, as far as that is known. A private address is translated on the way out. */
export const sourceAddresses = async ({ settings, network }: Runtime): Promise<string[]> =>
  settings.SCAN_SOURCE_ADDRESSES ?? (await network.ownAddresses()).filter((address) => !isPrivate(address));

export async function openRuntime(
  settings: Settings & { DATABASE_URL: string },
  transport: Transport,
  logTo?: DestinationStream,
): Promise<Runtime> {
  const log = openLog(settings, logTo);
  const secrets = openSecrets(settings.DATA_DIR);
  const queues = await openQueues({ databaseUrl: settings.DATABASE_URL, redisUrl: settings.REDIS_URL }, (error) =>
    log.warn({ err: error }, 'The queue reported an error'),
  );
  const database = openDatabase(settings.DATABASE_URL);
  const network = openNetwork(settings, transport);

  return {
    settings,
    log,
    metrics: createMetrics(),
    database,
    queues,
    jobs: jobsOn(queues),
    network,
    secrets,
    async close() {
      await Promise.all([network.close(), queues.close(), database.close()]);
    },
  };
}
