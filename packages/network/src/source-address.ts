import type { Socket } from 'node:dgram';
import { once } from 'node:events';
import type { Endpoint } from '@foreshore/shared/values/addresses';

/** Documentation addresses, which only a default route covers. */
const FAR_AWAY = { ipv4: '192.0.2.1', ipv6: '2001:db8::1' };

/** The address from which this machine would reach the internet, if it has a route. Nothing is sent. */
export async function sourceAddressOf(
  transport: { connectUdp(to: Endpoint): Socket },
  family: 'ipv4' | 'ipv6',
): Promise<string | undefined> {
  const socket = transport.connectUdp({ address: FAR_AWAY[family], port: 9 });
  try {
    await once(socket, 'connect');
    return socket.address().address;
  } catch {
    return undefined;
  } finally {
    socket.close();
  }
}
