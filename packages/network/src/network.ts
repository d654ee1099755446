import { allowedAddresses, dial, dialFirst, type Route } from './dial.ts';
import { createResolver } from './dns/resolver.ts';
import { createThrottle } from './dns/throttle.ts';
import { type AddressRules, refusalOf } from './guard.ts';
import { type Connections, createConnections } from './http/connections.ts';
import { createFetch, type Fetch } from './http/fetch.ts';
import { oneWaySender, type SendOneWay } from './one-way.ts';
import { watchingForOutages } from './outages.ts';
import { createPacer } from './pacer.ts';
import { closeKnocks, createKnockTable, type KnockTable } from './polled-knock.ts';
import { type Grant, openScanNetwork, type ScanNetwork, type Shared } from './scan-network.ts';
import { createBudgets, descriptorLimit } from './socket-budget.ts';
import { openTimetable } from './timetable.ts';
import { lenientTls, trustedRoots } from './tls.ts';
import type { Transport } from './transport.ts';
import { createTurnstile, ROOM_IN_TURN, type Work } from './turnstile.ts';

export type { Fetch };

export interface NetworkPolicy {
  /** Special ranges that tenants with the operator's grant may scan. */
  allowedNetworks: readonly string[];
  /** When given, scans reach nothing outside these. */
  onlyNetworks?: readonly string[];
  /** Special ranges that users' integrations may reach. */
  integrationNetworks: readonly string[];
  userAgent: string;
  /** An HTTP proxy for feeds and data sources. */
  dataProxy?: string;
  /** The most DNS queries a second. */
  dnsRate?: number;
}

/** What can change while a network is in use. */
export interface Limits {
  blocked: readonly string[];
  maxRate?: number;
}

/** What a thread needs to make a network that keeps to the same policy and pace as its process's. It survives `postMessage`. */
export interface NetworkSeed {
  policy: NetworkPolicy;
  timetable: SharedArrayBuffer;
  /** Its share of the process's descriptors. */
  descriptors: number;
  /** For its transport. */
  knocks: KnockTable;
}

interface Branch {
  seed: NetworkSeed;
  /** Calls back at once, and at each change. Returns what to call when the thread has stopped. */
  follow(onLimits: (limits: Limits) => void): () => void;
}

export interface Network {
  /** Waits until the runs under way leave time for another. */
  untilRoom(work: Work): Promise<void>;
  /** The network for one run of a probe. `onOutage` tells that it met a stopped resolver, or a lack of descriptors. */
  open(grant: Grant, onOutage?: () => void): ScanNetwork;
  /** For runs to share, until it is closed. */
  connections(): Connections;
  /** Why a tenant may not scan an address, or undefined when it may. `alsoOpened` are further special ranges that it may. */
  refusalOf(
    address: string,
    tenant: Pick<Grant, 'mayScanAllowedNetworks'>,
    alsoOpened?: readonly string[],
  ): string | undefined;
  /** The addresses from which this machine's connections leave, before any translation. */
  ownAddresses(): Promise<string[]>;
  /** Replaces the operator's block list. It holds from the next connection on. */
  block(ranges: readonly string[]): void;
  /** Limits the connections a second of all scans in this process together. */
  capRate(perSecond: number): void;
  /** For one of several threads. */
  branch(threads: number): Branch;
  /** For what the operator configures, such as a sign-in provider. */
  fetchTrusted: Fetch;
  /** For feeds and data sources: trusted too, and sent through the operator's proxy if there is one. */
  fetchData: Fetch;
  /** For URLs that users supply, such as webhooks. */
  fetchGuarded: Fetch;
  /** For servers that users name and that never answer, such as syslog's. It speaks verified TLS. */
  sendGuarded: SendOneWay;
  close(): Promise<void>;
}

export function createNetwork(transport: Transport, policy: NetworkPolicy, seed?: NetworkSeed): Network {
  const timetable = openTimetable(seed?.timetable);
  const followers = new Set<(limits: Limits) => void>();
  let blocked: readonly string[] = [];
  const rulesFor = ({ mayScanAllowedNetworks }: Pick<Grant, 'mayScanAllowedNetworks'>): AddressRules => ({
    opened: mayScanAllowedNetworks ? policy.allowedNetworks : [],
    blocked,
    only: policy.onlyNetworks,
  });
  const lookup = (host: string): Promise<string[]> => transport.lookup(host);
  const routeBy =
    (addressesOf: (host: string) => Promise<string[]>): Route =>
    async (host, port) =>
      dialFirst(await addressesOf(host), (address) => dial(transport, { address, port }));

  const trusted = createFetch(transport, routeBy(lookup), policy.userAgent);
  const data = createFetch(transport, routeBy(lookup), policy.userAgent, policy.dataProxy);
  const guardedRoute = routeBy((host) =>
    allowedAddresses(host, lookup, { opened: policy.integrationNetworks, blocked }),
  );
  const guarded = createFetch(transport, guardedRoute, policy.userAgent);
  const shared: Shared = {
    transport,
    rulesFor,
    dns: createResolver(transport, policy.dnsRate, timetable.dns),
    secure: lenientTls(transport),
    isSignedByTrustedRoot: trustedRoots(transport),
    pacerOf: (address) => createPacer(timetable.of(address)),
    budgets: createBudgets(seed?.descriptors),
    turnstile: createTurnstile(seed ? ROOM_IN_TURN.onOwnThread : ROOM_IN_TURN.onMainThread),
    fetch: data.fetch,
    userAgent: policy.userAgent,
  };

  const limits = (): Limits => ({ blocked, maxRate: shared.overall?.rate });

  return {
    untilRoom: (work) => shared.turnstile(work, 'start'),
    open: (grant, onOutage) => openScanNetwork(onOutage ? watchingForOutages(shared, onOutage) : shared, grant),
    connections: () => createConnections(shared.budgets.conversations.isMostlyFree),
    refusalOf(address, tenant, alsoOpened = []) {
      const rules = rulesFor(tenant);
      return refusalOf(address, { ...rules, opened: [...rules.opened, ...alsoOpened] });
    },
    ownAddresses: () => transport.ownAddresses(),
    block(ranges) {
      blocked = ranges;
      for (const follower of followers) follower(limits());
    },
    capRate(perSecond) {
      if (shared.overall?.rate === perSecond) return;
      shared.overall = createThrottle(perSecond, timetable.overall);
      for (const follower of followers) follower(limits());
    },
    branch(threads) {
      const knocks = createKnockTable();
      return {
        seed: { policy, timetable: timetable.memory, descriptors: descriptorLimit() / threads, knocks },
        follow(onLimits) {
          followers.add(onLimits);
          onLimits(limits());
          return () => {
            followers.delete(onLimits);
            closeKnocks(knocks);
          };
        },
      };
    },
    fetchTrusted: trusted.fetch,
    fetchData: data.fetch,
    fetchGuarded: guarded.fetch,
    sendGuarded: oneWaySender(transport, guardedRoute),
    async close() {
      await Promise.all([trusted.close(), data.close(), guarded.close()]);
    },
  };
}
