import { expect, test } from '../support/fixtures.ts';

test('a scan goes from a name to its addresses, ports, certificate and issues', async ({ lab, tenant }) => {
  const web = lab.host(['acme.example', 'www.acme.example']);
  web.https({ certificate: { names: ['acme.example', 'www.acme.example', 'billing.acme.example'] } });
  const billing = lab.host('billing.acme.example').banner(22, 'SSH-2.0-OpenSSH_9.9\r\n');

  const scan = await tenant.scan();

  expect(await tenant.values('domain')).toEqual(['acme.example', 'billing.acme.example', 'www.acme.example']);
  expect(await tenant.values('port')).toEqual([`${web.address}:443`, `${billing.address}:22`]);
  const hsts = (await tenant.issues()).filter(({ alertId }) => alertId === 'missing-hsts');
  expect(hsts.map(({ asset }) => asset.value).toSorted()).toEqual(['acme.example', 'www.acme.example']);
  expect(scan.progress.settled).toBe(scan.progress.total);

  const { id } = await tenant.asset(`${billing.address}:22`);
  const { nodes, edges } = await tenant.get(`/assets/${id}/trace-discovery-backward?shortestPath=1`);
  expect(nodes.find(({ isRoot }) => isRoot).value).toBe('acme.example');
  expect(edges.map(({ name }) => name).slice(-2)).toEqual(['dns', 'port_scan']);
});
