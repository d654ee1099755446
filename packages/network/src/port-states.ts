import { EXHAUSTION } from './errors.ts';
import type { TimedKnock } from './knock.ts';
import type { RoundTrips } from './round-trip.ts';

/** Only an accepted connection can be reset, and a server may do that before the knock is looked at. */
const ACCEPTED = new Set(['accepted', 'ECONNRESET', 'EPIPE']);

export type PortState = 'open' | 'closed' | 'silent';

function stateOf(code: string): PortState {
  if (ACCEPTED.has(code)) return 'open';
  return code === 'ECONNREFUSED' ? 'closed' : 'silent';
}

/** Knocks at all the ports at once. When every knock has ended, a fault on this machine's side is thrown. */
export async function portStatesOf(
  address: string,
  ports: readonly number[],
  {
    knock,
    roundTrips,
    timeout = roundTrips.timeout(),
  }: { knock: TimedKnock; roundTrips: RoundTrips; timeout?: number },
): Promise<PortState[]> {
  const start = performance.now();
  const codes = await Promise.all(
    ports.map(async (port) => {
      const code = await knock({ address, port }, timeout);
      if (stateOf(code) !== 'silent') roundTrips.record(performance.now() - start);
      return code;
    }),
  );
  const fault = codes.find((code) => code === 'ENETUNREACH' || EXHAUSTION.has(code));
  if (fault) throw Object.assign(new Error(`Cannot connect to ${address}: ${fault}`), { code: fault });
  return codes.map(stateOf);
}
