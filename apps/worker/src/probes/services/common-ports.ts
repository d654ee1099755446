import { isPortClosed } from '@foreshore/network';
import type { AssetKey } from '@foreshore/shared/graph';
import { seconds } from '@foreshore/shared/time';
import { formatEndpoint } from '@foreshore/shared/values/addresses';
import { gone, link, missed } from '../../engine/facts.ts';
import { defineProbe } from '../../engine/probe.ts';

const PORTS = [21, 22, 23, 25, 53, 80, 110, 143, 443, 3306, 5432, 6379, 8000, 8080, 8081, 8443, 9000, 11_211, 27_017];

export const commonPorts = defineProbe({
  id: 'common-ports',
  title: 'Common ports',
  accepts: ['ipv4', 'ipv6'],
  mode: 'active',

  async observe(_, { network }) {
    const stateOf = (port: number): Promise<'open' | 'closed' | 'silent'> =>
      network.knock(port, seconds(2)).then(
        () => 'open',
        (error: unknown) => (isPortClosed(error) ? 'closed' : 'silent'),
      );
    const ports = await Promise.all(PORTS.map(async (port) => ({ port, state: await stateOf(port) })));
    if (ports.every(({ state }) => state === 'silent')) throw new Error('The host did not answer on any port');
    return ports;
  },

  interpret: (ports, { asset }) =>
    ports.map(({ port, state }) => {
      const key: AssetKey = { type: 'port', value: formatEndpoint({ address: asset.value, port }) };
      if (state === 'open') return link('listensOn', key, 'port_scan');
      return (state === 'closed' ? gone : missed)('listensOn', key);
    }),
});
