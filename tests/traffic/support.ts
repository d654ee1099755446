import { test } from '../support/fixtures.ts';
import { boundTo, freeUdpPort } from './ports.ts';

/** Posts a file as the body, and returns the status with the data or the error. */
export async function postFile(product, user, route, body) {
  const response = await fetch(`${product.url}/api${route}`, {
    method: 'POST',
    body,
    duplex: 'half',
    headers: { Authorization: `Bearer ${user.account.api_key}` },
  });
  const { data, error } = await response.json();
  return { status: response.status, ...data, ...error };
}

/** Puts addresses and ranges into a tenant's inventory, with no scan. */
export async function own(tenant, ...values) {
  const added = [];
  for (const value of values) {
    const family = value.includes(':') ? 'ipv6' : 'ipv4';
    added.push(await tenant.post('/assets', { type: value.includes('/') ? 'cidr' : family, value }));
  }
  return added;
}

export const lineOf = ({ srcIp, srcPort, dstIp, dstPort, protocol, direction, totalHits }) =>
  `${direction} ${protocol} ${srcIp}:${srcPort ?? '*'} > ${dstIp}:${dstPort ?? '*'} x${totalHits}`;

export const linesAt = async (tenant, route) => (await tenant.list(route)).map(lineOf).toSorted();

/** Sends to the product's own collector, from an address of the loopback network. */
export async function sendPackets(port, packets, from = '127.0.0.1') {
  const socket = await boundTo(from);
  for (const packet of packets) {
    await new Promise((resolve) => socket.send(packet, port, '127.0.0.1', resolve));
    // The collector is in this process, and must get its turn before its buffer fills.
    await new Promise((resolve) => setImmediate(resolve));
  }
  socket.close();
}

export const collecting = test.extend({
  // oxlint-disable-next-line no-empty-pattern -- Vitest reads a fixture's dependencies from this pattern
  options: async ({}, provide) =>
    provide({ settings: { FLOW_HOST: '127.0.0.1', FLOW_PORT: String(await freeUdpPort()), FEEDS_OFF: 'all' } }),
});

/** Stopping a worker writes what its collector holds, and a new one starts with the exporters as they are. */
export async function restartWorker(product) {
  await product.stopWorker();
  await product.startWorker();
}
