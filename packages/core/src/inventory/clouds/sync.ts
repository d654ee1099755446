import { createHash } from 'node:crypto';
import type { Findings, Resource } from '@foreshore/connectors/clouds';
import { ServiceError } from '@foreshore/connectors/http';
import type { Prisma, TenantDb } from '@foreshore/db';
import type { Runtime } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { type CloudProvider, servicesOf } from '@foreshore/shared/clouds';
import { unique } from '@foreshore/shared/collections';
import type { EventAction } from '@foreshore/shared/events';
import { cloudCredentials, type CloudState } from '@foreshore/shared/schemas/clouds';
import { minutes } from '@foreshore/shared/time';
import { readAccount } from './connector.ts';
import { requireSomethingRead, sentence } from './gaps.ts';

export type { Resource };

/** What is unread by then is a gap. The providers' tokens last an hour. */
const TIME_LIMIT = minutes(25);

export interface Sync extends Findings {
  provider: CloudProvider;
  state: Exclude<CloudState, 'waiting'>;
  /** Why nothing could be read. */
  problem?: string;
  /** Tells which credentials it was read with. */
  readWith: string;
}

const digestOf = (sealed: string): string => createHash('sha256').update(sealed).digest('hex');

/** A service that gave nothing but errors has no count, since unknown is not zero. */
function countsOf({ provider, resources, gaps, problem }: Sync): Record<string, number> {
  const counts = Object.keys(problem ? {} : servicesOf(provider)).map((id): [string, number] => [
    id,
    unique(resources.filter(({ service }) => service === id).map(({ value }) => value)).length,
  ]);
  return Object.fromEntries(counts.filter(([id, count]) => count > 0 || !gaps.some(({ service }) => service === id)));
}

function eventFor(before: string, after: Sync['state']): EventAction | undefined {
  if (before === after) return undefined;
  if (after === 'refused') return 'cloud-credentials-refused';
  if (after === 'failed') return 'cloud-sync-failed';
  return before === 'refused' || before === 'failed' ? 'cloud-sync-restored' : undefined;
}

/** Notes on the account how a reading went. False, with nothing noted, if the credentials have been replaced meanwhile. */
export async function noteSync(db: TenantDb, assetId: string, sync: Sync): Promise<boolean> {
  const { tenantId } = db;
  const account = await db.cloudAccount.findFirst({ where: { tenantId, assetId } });
  if (!account || digestOf(account.sealed) !== sync.readWith) return false;
  const { sealed, state } = account;
  const { problem, gaps } = sync;
  const data: Prisma.CloudAccountUpdateManyMutationInput = {
    state: sync.state,
    problem: problem ?? null,
    gaps,
    counts: countsOf(sync),
    triedAt: new Date(),
    syncedAt: problem ? undefined : new Date(),
  };
  const { count } = await db.cloudAccount.updateMany({ where: { tenantId, assetId, sealed }, data });
  const action = eventFor(state, sync.state);
  if (count > 0 && action)
    await recordEvents(db, [{ action, assetId, level: problem ? 'error' : 'info', data: { problem } }]);
  return count > 0;
}

export async function sealedCredentials(db: TenantDb, assetId: string): Promise<string> {
  return (await db.cloudAccount.findFirstOrThrow({ where: { tenantId: db.tenantId, assetId } })).sealed;
}

/** Reads the whole account. */
export async function syncCloudAccount(runtime: Runtime, sealed: string, stopped: AbortSignal): Promise<Sync> {
  const credentials = cloudCredentials.parse(JSON.parse(runtime.secrets.unseal(sealed)));
  const { provider } = credentials;
  const readWith = digestOf(sealed);
  const signal = AbortSignal.any([stopped, AbortSignal.timeout(TIME_LIMIT)]);
  try {
    const { resources, records, gaps } = await readAccount(runtime, credentials, { isTrial: false, signal });
    requireSomethingRead(provider, { resources, gaps });
    return { provider, readWith, state: gaps.length > 0 ? 'partial' : 'synced', resources, records, gaps };
  } catch (error) {
    if (!(error instanceof ServiceError)) throw error;
    const state = error.circumstances.isRevoked ? 'refused' : 'failed';
    return { provider, readWith, state, problem: sentence(error.message), resources: [], records: [], gaps: [] };
  }
}
