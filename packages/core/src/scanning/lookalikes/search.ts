import { setTimeout as sleep } from 'node:timers/promises';
import { domainToUnicode } from 'node:url';
import type { TenantDb } from '@foreshore/db';
import type { Runtime } from '@foreshore/runtime';
import type { LookalikeKind } from '@foreshore/shared/schemas/lookalikes';
import { days, fromNow, hours, seconds } from '@foreshore/shared/time';
import { isInternal } from '@foreshore/shared/values/internal';
import { registrableDomain } from '@foreshore/shared/values/names';
import pLimit from 'p-limit';
import { IS_WATCHED, ownDomains } from '../../inventory/lookalikes/index.ts';
import { presenceIn, recordsOf } from './dns.ts';
import { type Findings, recordSearch } from './record.ts';
import { openRegistry } from './registry.ts';
import { variantsOf } from './variants.ts';

const LOOKUPS_AT_ONCE = 10;

/** Of `DNS_RATE`, for one search. The rest is left to scans. */
const SHARE_OF_RATE = 0.02;
const KEEP_REGISTRATION = days(30);

/** A few domains with dead name servers are usual. More than this many mean that the resolver is at fault. */
const MAX_BROKEN = 50;

interface Plan {
  variants: Map<string, LookalikeKind>;
  /** The domains whose registration was read lately. */
  fresh: Set<string>;
  mayScanAllowedNetworks: boolean;
}

/** Puts the root's next search off, so that one which keeps failing does not hold up the others. */
async function begin(db: TenantDb, rootId: string): Promise<Plan | undefined> {
  const { tenantId } = db;
  const root = await db.root.findFirst({
    where: { tenantId, assetId: rootId, ...IS_WATCHED },
    include: { asset: { include: { tenant: true } } },
  });
  if (!root) return undefined;
  const dueAt = fromNow(hours(1));
  await db.lookalikeSearch.upsert({
    where: { tenantId_rootId: { tenantId, rootId } },
    create: { tenantId, rootId, dueAt },
    update: { dueAt },
  });
  const domain = isInternal(root.asset) ? undefined : registrableDomain(root.asset.value);
  const variants = domain ? variantsOf(domainToUnicode(domain)) : new Map<string, LookalikeKind>();
  for (const own of await ownDomains(db)) variants.delete(own);
  const fresh = await db.lookalike.findMany({
    where: { tenantId, goneAt: null, registryReadAt: { gt: fromNow(-KEEP_REGISTRATION) } },
    select: { value: true },
  });
  const { mayScanAllowedNetworks } = root.asset.tenant;
  return { variants, fresh: new Set(fresh.map(({ value }) => value)), mayScanAllowedNetworks };
}

/** Its network has no target, so it cannot send anything to a lookalike's hosts. */
async function lookFor(runtime: Runtime, plan: Plan, signal: AbortSignal): Promise<Findings> {
  const { variants, fresh, mayScanAllowedNetworks } = plan;
  const { dns, elsewhere } = runtime.network.open({ mayScanAllowedNetworks, pace: 'gentle', signal });
  const presenceOf = presenceIn(dns);
  const askRegistry = await openRegistry(runtime, elsewhere.http, signal);
  const pause = seconds(LOOKUPS_AT_ONCE / (runtime.settings.DNS_RATE * SHARE_OF_RATE));

  const seen = await pLimit(LOOKUPS_AT_ONCE).map(variants, async ([value, kind]) => {
    await sleep(pause, undefined, { signal });
    const presence = await presenceOf(value);
    return { value, kind, presence, records: presence === 'registered' ? await recordsOf(dns, value) : {} };
  });
  const isResolverSound = seen.filter(({ presence }) => presence === 'broken').length <= MAX_BROKEN;

  const findings: Findings = { registered: [], free: [], unanswered: [] };
  for (const { presence, ...found } of seen) {
    signal.throwIfAborted();
    const { value } = found;
    const isInDoubt = presence === 'broken' && isResolverSound;
    if (presence === 'free') findings.free.push(value);
    else if (presence !== 'registered' && !isInDoubt) findings.unanswered.push(value);
    else if (fresh.has(value)) findings.registered.push(found);
    else {
      const registry = await askRegistry(value);
      if (isInDoubt && 'isFree' in registry) findings.free.push(value);
      else if (isInDoubt && 'problem' in registry) findings.unanswered.push(value);
      else findings.registered.push({ ...found, registry });
    }
  }
  return findings;
}

export async function searchLookalikes(
  runtime: Runtime,
  { tenantId, rootAssetId }: { tenantId: string; rootAssetId: string },
  stopping: AbortSignal,
): Promise<void> {
  const plan = await runtime.database.inTenant(tenantId, (db) => begin(db, rootAssetId));
  if (!plan) return;
  const run = new AbortController();
  const findings = await lookFor(runtime, plan, AbortSignal.any([stopping, run.signal])).finally(() => run.abort());
  await runtime.database.inTenant(tenantId, (db) => recordSearch(db, rootAssetId, findings));
}
