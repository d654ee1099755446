import net from 'node:net';
import type { Transport } from '@foreshore/network';
import type { Endpoint } from '@foreshore/shared/values/addresses';

const GATEWAY = '192.0.2.253';

/** For an agent on the practice network: a transport that also reaches the product's own port, and the URL that leads there. */
export function withGatewayTo(server: Endpoint, inner: Transport): { transport: Transport; url: string } {
  return {
    url: `http://${GATEWAY}`,
    transport: {
      ...inner,
      lookup: (host) => (host === GATEWAY ? Promise.resolve([host]) : inner.lookup(host)),
      connect: (to) =>
        to.address === GATEWAY ? net.connect(server.port, server.address).setNoDelay() : inner.connect(to),
    },
  };
}
