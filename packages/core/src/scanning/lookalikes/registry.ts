import { setTimeout as sleep } from 'node:timers/promises';
import { rdapBootstrap } from '@foreshore/feeds';
import type { HttpClient } from '@foreshore/network';
import type { Runtime } from '@foreshore/runtime';
import { countAttempt } from '@foreshore/runtime/limits';
import { messageOf, UserError } from '@foreshore/shared/errors';
import { storable } from '@foreshore/shared/text';
import { minutes, seconds } from '@foreshore/shared/time';
import { normalizedDate } from '../registries/dates.ts';
import { readRdapDomain } from '../registries/rdap-domain.ts';
import { askRdap } from '../registries/rdap.ts';

/** For each registry, from all workers together. Scans need the same registries, which shut out those who ask too often. */
const BUDGET = { name: 'lookalike-rdap', count: 30, window: minutes(1) };
const LONGEST_WAIT = minutes(5);

interface Registration {
  registeredAt: Date | null;
  registrar: string | null;
}

export type RegistryAnswer = Registration | { isFree: true } | { problem: string };

/** Asks the registry alone, one domain at a time. A registry that fails is left in peace for the rest of the search. */
export async function openRegistry(
  runtime: Runtime,
  http: HttpClient,
  signal: AbortSignal,
): Promise<(domain: string) => Promise<RegistryAnswer>> {
  const servers = await rdapBootstrap.read(runtime);
  const failures = new Map<string, string>();
  let waited = 0;

  async function takeTurn(host: string): Promise<void> {
    try {
      await countAttempt(runtime, BUDGET, host);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const wait = seconds(error.retryAfter ?? 1);
      waited += wait;
      if (waited > LONGEST_WAIT) throw new Error(`${host} has been asked enough for now`, { cause: error });
      await sleep(wait, undefined, { signal });
      await takeTurn(host);
    }
  }

  return async (domain) => {
    if (!servers) return { problem: 'The feed of RDAP servers has not been downloaded.' };
    const server = servers.forDomain(domain);
    if (!server) return { problem: 'Its registry has no RDAP server.' };
    const failure = failures.get(server);
    if (failure) return { problem: failure };
    try {
      await takeTurn(new URL(server).host);
      const json = await askRdap(http, `${server}domain/${domain}`);
      if (json === undefined) return { isFree: true };
      const { createdDate, registrarName } = readRdapDomain(domain, json).record;
      const date = normalizedDate(createdDate);
      return { registeredAt: date ? new Date(date) : null, registrar: registrarName ? storable(registrarName) : null };
    } catch (error) {
      const problem = storable(`The registry could not be asked: ${messageOf(error)}.`);
      failures.set(server, problem);
      return { problem };
    }
  };
}
