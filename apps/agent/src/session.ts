import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { createNetwork, type Transport, unpack } from '@foreshore/network';
import { checks, createScanner, interpreters, probes, systemThreads } from '@foreshore/scanner';
import { messageOf, SetupError } from '@foreshore/shared/errors';
import type { AgentTerms, LeaseReply, Orders, Welcome } from '@foreshore/shared/scanning/agent';
import { minutes, seconds } from '@foreshore/shared/time';
import { createJobs } from './jobs.ts';
import { createOutbox } from './outbox.ts';
import { fetchedReference } from './reference.ts';
import { type Server, SessionEnded } from './server.ts';

const RETRY_AFTER = seconds(0.5);

/** For reports and reference data, which can be large. */
const TRANSFER_TIMEOUT = minutes(1);

/** What whoever runs the agent decides, under the names of the environment variables. */
export interface MachineSettings {
  AGENT_NETWORKS?: string[];
  AGENT_BLOCKED_NETWORKS?: string[];
  SCAN_SOURCE_ADDRESSES?: string[];
  SCAN_CONCURRENCY: number;
  SCAN_THREADS?: number;
  DNS_RATE: number;
  CHROMIUM_PATH?: string;
  CHROMIUM_SANDBOX: boolean;
}

export interface Machine {
  transport: Transport;
  /** Threads dial the real network, whatever the transport is. */
  usesThreads?: boolean;
  settings: MachineSettings;
  log: Record<'info' | 'warn' | 'error', (details: object, message: string) => void>;
}

/**
 * Runs the server's jobs until `stopping` is aborted, the server ends the session, or it has been out of reach for a whole
 * lease. Then all scanning stops, and this throws the reason.
 */
export async function runSession(
  { transport, usesThreads, settings, log }: Machine,
  server: Server,
  welcome: Welcome,
  stopping: AbortSignal,
): Promise<never> {
  const { agentId } = welcome;
  const { session } = welcome.terms;
  let { terms } = welcome;
  const ending = new AbortController();
  const { signal } = ending;
  setMaxListeners(0, signal);
  stopping.addEventListener('abort', () => ending.abort(stopping.reason), { signal });

  let lastProblem = 'It did not answer';
  const expire = (): void => ending.abort(new Error(`The server was out of reach for a whole lease. ${lastProblem}`));
  let expiry = setTimeout(expire, session.lease);

  async function ask<Reply>(route: string, body: object, timeout = TRANSFER_TIMEOUT): Promise<Reply> {
    for (;;) {
      try {
        return await server.call<Reply>(route, { ...body, agentId }, { timeout, signal });
      } catch (error) {
        if (error instanceof SessionEnded || error instanceof SetupError) ending.abort(error);
        lastProblem = messageOf(error);
        await sleep(RETRY_AFTER, undefined, { signal }).catch(() => signal.throwIfAborted());
      }
    }
  }

  const network = createNetwork(transport, {
    allowedNetworks: session.openedNetworks,
    onlyNetworks: settings.AGENT_NETWORKS,
    integrationNetworks: [],
    userAgent: session.userAgent,
    dnsRate: settings.DNS_RATE,
  });
  function adopt(given: AgentTerms): void {
    if (!isDeepStrictEqual(given.session, session)) throw new SessionEnded("The location's settings have changed");
    terms = given;
    network.block([...terms.blocked, ...(settings.AGENT_BLOCKED_NETWORKS ?? [])]);
    if (terms.maxRate) network.capRate(terms.maxRate);
  }
  adopt(terms);

  const logCrash = (error: unknown): void =>
    log.error({ err: error }, 'A scanner thread stopped, and will be replaced');
  const scanner = createScanner({
    threads: usesThreads ? systemThreads(settings.SCAN_THREADS, logCrash) : undefined,
    probes,
    interpreters,
    checks,
    network,
    browser: settings,
    secondLookAfter: session.secondLookAfter,
    reference: fetchedReference(ask, (name) => terms.reference[name]),
  });
  const jobs = createJobs({
    scanner,
    isInside: session.isInside,
    send: createOutbox(ask),
    onError(error, { probe }) {
      if (error instanceof TypeError) log.error({ err: error, probe }, 'A probe or a check failed');
    },
  });

  try {
    stopping.throwIfAborted();
    for (let received: string[] = []; ;) {
      // The server counts the lease from when the call arrives, so the agent always stops first.
      const began = performance.now();
      const reply = await ask<LeaseReply>('lease', { received, termsDigest: terms.digest }, session.lease / 2);
      clearTimeout(expiry);
      expiry = setTimeout(expire, Math.max(0, began + session.lease - performance.now()));
      if (reply.terms) adopt(reply.terms);

      const given = await Promise.all(
        reply.messages.map(async ({ senderId, body }) => ({ senderId, orders: (await unpack(body)) as Orders })),
      );
      for (const { senderId, orders } of given) jobs.start(senderId, orders);
      jobs.stop(given.flatMap(({ orders }) => orders.stops));
      jobs.keepOnly(reply.lanes);
      received = reply.messages.map(({ id }) => id);
    }
  } finally {
    ending.abort();
    clearTimeout(expiry);
    jobs.keepOnly([]);
    await scanner.close();
    await network.close();
  }
}
