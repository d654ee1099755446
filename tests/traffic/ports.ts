import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';

export async function boundTo(address: string): Promise<Socket> {
  const socket = createSocket('udp4');
  await once(socket.bind(0, address), 'listening');
  return socket;
}

export async function freeUdpPort(): Promise<number> {
  const socket = await boundTo('127.0.0.1');
  const { port } = socket.address();
  await once(socket.close(), 'close');
  return port;
}
