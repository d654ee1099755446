import { type HttpClient, NoResponse, type ScanNetwork } from '@foreshore/network';
import { codeOf, messageOf } from '@foreshore/shared/errors';
import type { KnownFor, Spared } from '@foreshore/shared/scanning/known';
import { seconds } from '@foreshore/shared/time';
import { masked } from '../../evidence/capture.ts';
import { defineProbe } from '../../probe.ts';
import { sparedBy } from '../discovery/exclusions.ts';
import type { Failure } from './ask.ts';
import { followWithinSite, type Page } from './home-page.ts';

const KNOCK_TIMEOUT = seconds(3);
const PORTS = { https: 443, http: 80 };

/** How a server turns a stranger away once connected: it demands a client certificate, refuses the name, or hangs up. */
const TURNED_AWAY = /^(?:ERR_SSL_.*ALERT|ECONNRESET|EPIPE)/;

export interface OriginObservation {
  /** The address was no longer the name's origin, so it was sent nothing. */
  isFormer?: boolean;
  /** What the address gave for the name, on each web port that let the scanner in. */
  direct: (Page | Failure)[];
  /** What the name gives through the proxy. Absent when the proxy's address may not be contacted. */
  proxied?: Page | Failure;
}

const homeAt = async (http: HttpClient, origin: string): Promise<Page> =>
  masked((await followWithinSite(http, new URL(origin))).page);

async function askDirectly(network: ScanNetwork, name: string): Promise<OriginObservation['direct']> {
  const replies = Object.entries(PORTS).map(async ([scheme, port]): Promise<OriginObservation['direct']> => {
    if ((await network.knock(port, KNOCK_TIMEOUT)) !== 'open') return [];
    try {
      return [await homeAt(network.http, `${scheme}://${name}`)];
    } catch (error) {
      const isTurnedAway = error instanceof NoResponse || TURNED_AWAY.test(codeOf(error) ?? '');
      return isTurnedAway ? [] : [{ couldNotCheck: `Port ${port}: ${messageOf(error)}` }];
    }
  });
  return (await Promise.all(replies)).flat();
}

async function askProxy(network: ScanNetwork, name: string, spared: Spared): Promise<OriginObservation['proxied']> {
  try {
    if ((await network.dns.addresses(name)).some(sparedBy(spared))) return undefined;
    return await homeAt(network.elsewhere.http, `https://${name}`);
  } catch (error) {
    return { couldNotCheck: messageOf(error) };
  }
}

export const origin = defineProbe<OriginObservation, KnownFor<'origin'>>({
  id: 'origin',
  title: 'Origin behind the proxy',
  accepts: [],
  asksOrigins: true,
  mode: 'active',
  concurrency: 20,

  async observe({ asset: { value: name } }, { network, known, untilSecondLook }) {
    if (!known.isOrigin) return { isFormer: true, direct: [] };
    let direct = await askDirectly(network, name);
    if (direct.length === 0 && known.hasIssue) {
      await untilSecondLook();
      direct = await askDirectly(network, name);
    }
    return { direct, proxied: await askProxy(network, name, known) };
  },

  toStore: () => null,
});
