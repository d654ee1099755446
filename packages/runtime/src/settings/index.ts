import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { messageOf, SetupError } from '@foreshore/shared/errors';
import { PACES } from '@foreshore/shared/pace';
import { bracketed } from '@foreshore/shared/values/addresses';
import { z } from 'zod';
import { accountSettings } from './accounts.ts';
import { agentSettings } from './agents.ts';
import { billingSettings, requireWholeProviders } from './billing.ts';
import { cloudSettings } from './clouds.ts';
import { notificationSettings } from './notifications.ts';
import { trafficSettings } from './traffic.ts';
import { addresses, flag, oneOf, ranges, urlOf, wholeNumber } from './types.ts';

/** Root runs Postgres as another user, who cannot reach root's home. */
const defaultDataDir = (): string =>
  process.getuid?.() === 0 ? '/var/lib/foreshore' : join(homedir(), '.local/share/foreshore');

/** Every environment variable that the product reads. The settings page of the manual is generated from it. */
export const settingsSchema = z.object({
  PORT: wholeNumber(0, 65_535).default(3000).describe('The port of the console and the API.'),
  HOST: z.string().default('127.0.0.1').describe('The address to listen on.'),
  PUBLIC_URL: urlOf('http', 'https')
    .optional()
    .describe('Where people reach the console, when that is behind a proxy.'),
  DATA_DIR: z
    .string()
    .transform((path) => resolve(path))
    .optional()
    .transform((path) => path ?? defaultDataDir())
    .describe(
      'Holds the private database, the encryption key and files. By default `~/.local/share/foreshore`, or `/var/lib/foreshore` for root.',
    ),
  DATABASE_URL: urlOf('postgres', 'postgresql')
    .optional()
    .describe(
      'Postgres 14 or later, in place of the private one. The user must own the database and be able to create a role.',
    ),
  REDIS_URL: urlOf('redis', 'rediss').optional().describe('Runs the queues on Redis, in place of Postgres.'),
  BACKUP_PASSPHRASE: z
    .string()
    .min(16, 'must be at least 16 characters')
    .optional()
    .describe(
      'Locks the encryption key into each backup, and opens it in a restore. Without it backups leave the key out.',
    ),
  SIGNUP: oneOf(['first', 'open'])
    .default('first')
    .describe('`first` lets only the first person sign up; `open` lets anyone.'),
  API_RATE_LIMIT: wholeNumber(1, 1_000_000).default(3000).describe('The most API calls a minute for one person.'),
  LOG_LEVEL: oneOf(['debug', 'info', 'warn', 'error', 'silent'])
    .default('info')
    .describe('`debug`, `info`, `warn`, `error` or `silent`.'),
  MONITOR_PORT: wholeNumber(1, 65_534)
    .optional()
    .describe('Serves metrics and health checks, with no login. The worker of `foreshore start` uses the next port.'),
  MONITOR_HOST: z.string().default('127.0.0.1').describe('The address on which `MONITOR_PORT` listens.'),

  ...accountSettings,
  ...notificationSettings,
  ...billingSettings,
  ...cloudSettings,
  ...trafficSettings,
  ...agentSettings,

  SCAN_PACE: oneOf(PACES)
    .default('normal')
    .describe(
      'For one address, each second: `gentle` is 50 connections and 5 requests, `normal` 1,000 and 50; `fast` has no cap.',
    ),
  SCAN_MAX_RATE: wholeNumber(1, 1_000_000)
    .optional()
    .describe(
      "The most connections a second of the server's workers together, and of each location's agents together.",
    ),
  SCAN_CONCURRENCY: wholeNumber(1, 1000)
    .default(160)
    .describe(
      'How many addresses and sources one worker or agent deals with at a time. Large scans leave a quarter of them to small ones.',
    ),
  SCAN_THREADS: wholeNumber(0, 256)
    .optional()
    .describe(
      'The most threads on which one worker or agent scans. By default one for each core, if there is 1 GB of memory for each. With `0` it scans on its main thread.',
    ),
  DNS_RATE: wholeNumber(10, 1_000_000)
    .default(1000)
    .describe(
      'The most DNS queries that one worker or agent sends each second. It sends fewer while the resolver struggles.',
    ),
  SOURCE_TIMEOUT: wholeNumber(1, 120).default(45).describe('How many seconds a discovery source gets for one reply.'),
  SCREENSHOTS: flag.default(true).describe('Whether to take screenshots of sites, after each scan.'),
  SCREENSHOT_THIRD_PARTIES: flag
    .default(false)
    .describe("Lets a page load styles, scripts and images from other people's hosts while its screenshot is taken."),
  CHROMIUM_PATH: z
    .string()
    .optional()
    .describe('The browser for screenshots. By default the first Chromium or Chrome on `PATH`.'),
  CHROMIUM_SANDBOX: flag
    .default(true)
    .describe(
      '`false` runs the screenshot browser without its sandbox, which cannot start as root or in some containers.',
    ),
  GEOIP_CITY_FILE: z
    .string()
    .optional()
    .describe('An MMDB file of cities, such as GeoLite2 City, in place of the DB-IP feed.'),
  GEOIP_ASN_FILE: z.string().optional().describe('An MMDB file of autonomous systems, in place of the DB-IP feed.'),
  SCANNER_CONTACT: z
    .string()
    .regex(/^[ -~]{1,200}$/, 'must be at most 200 printable ASCII characters')
    .optional()
    .describe('An email address or URL for the User-Agent, so that those who are scanned can reach you.'),
  SCAN_SOURCE_ADDRESSES: addresses
    .optional()
    .describe(
      "The addresses that a worker's or an agent's scans come from, when they are translated on the way. Tenants are told to allow them, and scans record them.",
    ),
  ALLOWED_NETWORKS: ranges
    .optional()
    .describe('Private ranges that may be scanned, by the tenants that the operator allows to.'),
  INTEGRATION_NETWORKS: ranges.optional().describe('Private ranges that URLs given by users may point into.'),

  TEMPLATES_DIR: z
    .string()
    .optional()
    .describe("A folder of checks in nuclei's format. Give every worker the same one."),
  TEMPLATE_FOLDERS: z
    .string()
    .default('cves,exposures,exposed-panels,misconfiguration,takeovers')
    .transform((text) => text.split(/[\s,]+/).filter(Boolean))
    .describe('The folders within `TEMPLATES_DIR`, at any depth, whose templates are run. Separated by commas.'),

  FEED_SYNC_HOURS: wholeNumber(1, 720).default(6).describe('How many hours pass between two syncs of a feed.'),
  FEEDS_OFF: z
    .string()
    .optional()
    .transform((text) => text?.split(/[\s,]+/).filter(Boolean) ?? [])
    .describe('Feeds that are never downloaded, separated by commas, or `all`.'),
  FEED_PROXY: urlOf('http', 'https')
    .optional()
    .describe(
      'An HTTP proxy for feeds, data sources and cloud accounts, such as `http://user:password@proxy:3128`. Scans never use it.',
    ),
  FEED_MIRROR: urlOf('http', 'https')
    .optional()
    .describe(
      'A web folder filled by `foreshore feeds download`, from which feeds are fetched in place of their publishers.',
    ),
});

export type Settings = z.output<typeof settingsSchema>;

/** `NAME_FILE` keeps a secret out of the environment, as container platforms prefer. */
function fromFiles(environment: Record<string, string | undefined>): [string, string][] {
  return Object.keys(settingsSchema.shape).flatMap((name) => {
    const file = environment[`${name}_FILE`];
    try {
      return file && !environment[name] ? [[name, readFileSync(file, 'utf8').trim()]] : [];
    } catch (error) {
      throw new SetupError(`${name}_FILE cannot be read: ${messageOf(error)}`);
    }
  });
}

/** An empty variable counts as unset. The error never repeats a value, since URLs hold passwords. */
export function readSettings(environment: Record<string, string | undefined>): Settings {
  const given = Object.fromEntries(
    [...Object.entries(environment), ...fromFiles(environment)].filter(([, value]) => value),
  );
  requireWholeProviders(given);
  const result = settingsSchema.safeParse(given);
  if (result.success) return result.data;
  throw new SetupError(
    `${result.error.issues.map(({ path, message }) => `${String(path[0])} ${message}`).join('; ')}.`,
  );
}

export function publicUrlOf({ PUBLIC_URL, HOST, PORT }: Settings): string {
  const host = HOST === '0.0.0.0' || HOST === '::' ? 'localhost' : bracketed(HOST);
  return (PUBLIC_URL ?? `http://${host}:${PORT}`).replace(/\/+$/, '');
}
