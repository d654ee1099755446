import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { megabytes } from '@foreshore/shared/bytes';
import { canonicalAddress, familyOf } from '@foreshore/shared/values/addresses';

/** Holds a burst while the process is busy. Linux grants no more than `net.core.rmem_max`. */
const RECEIVE_BUFFER = megabytes(16);

/** Takes datagrams on a port, and never sends any. The sender's address is canonical. Returns how to stop. */
export async function receiveDatagrams(
  { host, port }: { host: string; port: number },
  onDatagram: (datagram: Buffer, sender: string) => void,
  onError: (error: Error) => void,
): Promise<() => void> {
  const isIpv4 = familyOf(host) === 'ipv4';
  const socket = createSocket(isIpv4 ? 'udp4' : 'udp6');
  socket.on('message', (datagram, { address }) =>
    onDatagram(datagram, isIpv4 ? address : (canonicalAddress(address.replace(/%.*/, '')) ?? address)),
  );
  const listening = once(socket, 'listening');
  socket.bind(port, host);
  await listening.catch((error: unknown) => {
    socket.close();
    throw error;
  });
  socket.on('error', onError);
  try {
    socket.setRecvBufferSize(RECEIVE_BUFFER);
  } catch {
    // Where a larger buffer is refused, as on macOS, the default serves.
  }
  return () => void socket.close();
}
