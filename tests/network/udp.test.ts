import { LAB_NETWORKS } from '@foreshore/lab';
import { createNetwork, Forbidden, isPortClosed } from '@foreshore/network';
import { expect, test } from '../support/fixtures.ts';

test('a datagram passes the same guard as a connection', async ({ lab }) => {
  const network = createNetwork(lab.transport, {
    allowedNetworks: LAB_NETWORKS,
    integrationNetworks: [],
    userAgent: 'Tester',
  });
  const host = lab
    .host('acme.example')
    .udp(443, (message) => message)
    .udp(7, () => undefined);
  const target = { address: host.address, ports: 'all' };
  const ask = (port, grant = {}, timeout = 60_000) =>
    network
      .open({ target, mayScanAllowedNetworks: true, pace: 'gentle', signal: new AbortController().signal, ...grant })
      .ask(port, Buffer.from('hi'), timeout);

  for (const grant of [
    { target: undefined },
    { target: { ...target, ports: 'web' } },
    { mayScanAllowedNetworks: false },
  ])
    await expect(ask(443, grant)).rejects.toThrow(Forbidden);
  await expect(ask(9100)).rejects.toThrow(Forbidden);
  expect(lab.dialled).toEqual([]);

  expect(String(await ask(443))).toBe('hi');
  expect(await ask(7, {}, 20)).toBeUndefined();
  expect(await ask(8).catch(isPortClosed)).toBe(true);
});
