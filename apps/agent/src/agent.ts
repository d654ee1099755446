import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, SetupError } from '@foreshore/shared/errors';
import type { Hello, Welcome } from '@foreshore/shared/scanning/agent';
import { seconds } from '@foreshore/shared/time';
import { connectToServer, type ServerAccess } from './server.ts';
import { type Machine, runSession } from './session.ts';

const HELLO_TIMEOUT = seconds(10);
const GOODBYE_TIMEOUT = seconds(2);
const RECONNECT_AFTER = { first: seconds(0.5), last: seconds(15) };

export type AgentOptions = Machine & ServerAccess;

async function helloOf({ transport, settings, version, proxy }: AgentOptions): Promise<Hello> {
  return {
    host: hostname().replaceAll(/[^ -~]/g, '?') || 'unnamed',
    version,
    slots: settings.SCAN_CONCURRENCY,
    ownAddresses: await transport.ownAddresses(),
    statedAddresses: settings.SCAN_SOURCE_ADDRESSES,
    isProxied: proxy !== undefined,
  };
}

/** Scans for the server until `stopping` is aborted. Throws a `SetupError` if the server refuses its token or its version. */
export async function runAgent(options: AgentOptions, stopping: AbortSignal): Promise<void> {
  const { log } = options;
  const server = connectToServer(options.transport, options);
  let wait = RECONNECT_AFTER.first;

  async function serveOnce(): Promise<void> {
    const limits = { timeout: HELLO_TIMEOUT, signal: stopping };
    const welcome = await server.call<Welcome>('hello', await helloOf(options), limits);
    wait = RECONNECT_AFTER.first;
    log.info({ location: welcome.terms.location }, 'The agent is running');
    try {
      await runSession(options, server, welcome, stopping);
    } finally {
      // This lets the server give the work out again at once. Otherwise it waits for the lease to end.
      await server.call('goodbye', { agentId: welcome.agentId }, { timeout: GOODBYE_TIMEOUT }).catch(() => {});
    }
  }

  try {
    while (!stopping.aborted) {
      await serveOnce().catch((error: unknown) => {
        if (error instanceof SetupError) throw error;
        if (!stopping.aborted)
          log.warn({ problem: messageOf(error) }, 'Not scanning until the server is reached again');
      });
      await sleep(wait, undefined, { signal: stopping }).catch(() => {});
      wait = Math.min(2 * wait, RECONNECT_AFTER.last);
    }
  } finally {
    await server.close();
  }
}
