import { metadata } from '@foreshore/shared/scanning/facts';
import { listCve, running } from './software.ts';
import { expect, test } from './support.ts';

const CVE = 'CVE-2030-1000';
const port = (more) =>
  metadata('port', { protocol: 'tcp', isOpen: true, service: 'http', isTls: true, extraInfo: {}, ...more });
const offering = (...alpnProtocols) => ({
  facts: [{ kind: 'metadata', name: 'sslConnection', data: { alpnProtocols, ocspStapling: false } }],
});
const serving = (more = {}) => ({ facts: [...running('webd', '1.0').facts, port(more)] });
const states = async ({ db }) => (await db.issue.findMany()).map(({ status, confidence }) => `${status} ${confidence}`);

async function describeCve(product, description) {
  await listCve(product, CVE, 'webd', '2.0');
  await product.db.cve.update({ where: { id: CVE }, data: { description } });
}

test('a CVE of HTTP/2 is raised once the port is seen to offer that, and closes when it stops', async ({
  product,
  ledger,
}) => {
  await describeCve(product, 'An HTTP/2 stream can be reset.');
  const survey = await ledger.task(ledger.one.port, 'tls-connection', { address: '192.0.2.1' });
  await ledger.hand(ledger.one.service, serving());
  await ledger.hand(ledger.two.service, serving({ isTls: false }));
  expect(await states(product)).toEqual([]);

  await ledger.hand(survey, offering('h2', 'http/1.1'));
  await ledger.hand(ledger.one.service, serving());
  expect(await states(product)).toEqual(['open version']);
  expect((await ledger.issue(CVE)).solution).toMatch(/^It is fixed in webd 2\.0\. /);

  await ledger.hand(survey, offering('http/1.1'));
  expect(await states(product)).toEqual(['fixed version']);
});

test("another port's system counts, whichever is seen first", async ({ product, ledger }) => {
  await describeCve(product, 'A flaw on Windows.');
  await ledger.hand(ledger.one.service, serving());
  expect(await states(product)).toEqual(['open possible']);

  const { tenantId, rootAssetId } = ledger.one.port;
  const ssh = await product.db.asset.create({ data: { tenantId, rootAssetId, type: 'port', value: '192.0.2.1:22' } });
  const link = { tenantId, fromId: ledger.one.sweep.assetId, toId: ssh.id, relation: 'listensOn', method: 'port_scan' };
  await product.db.link.create({ data: link });
  const service = await ledger.task(ssh, 'service', { address: '192.0.2.1' });
  await ledger.hand(service, { facts: [port({ service: 'ssh', isTls: false, os: 'Debian' })] });
  expect(await states(product)).toEqual(['withdrawn possible']);
});

test("the web server behind an alias is another company's, unless something says that it may be ours", async ({
  product,
  tenant,
  ledger,
}) => {
  await describeCve(product, 'A flaw.');
  const { db } = product;
  const { tenantId, rootAssetId } = ledger.name;
  const add = (value, more) => db.asset.create({ data: { tenantId, rootAssetId, type: 'domain', value, ...more } });
  const link = (from, relation, to) =>
    db.link.create({ data: { tenantId, fromId: from.id, toId: to.id, relation, method: 'dns' } });
  await db.root.updateMany({ data: { verifiedAt: new Date(), verificationStatus: 'verified' } });
  await tenant.post('/assets', { type: 'domain', value: 'unproved.example' });
  await link(ledger.name, 'suggests', await add('suggested.example', { standing: 'candidate' }));
  await link(ledger.name, 'suggests', await add('declined.example', { standing: 'declined' }));
  const address = await add('192.0.2.9', { type: 'ipv4' });
  const site = { address: address.value, target: '443', site: { port: 443, isTls: true, service: 'http' } };
  const report = running('webd', '1.0');
  report.facts[0].found[0].place = 'header:server';

  for (const [label, ...aliases] of [
    ['vendor', 'acme.shops.vendor.example'],
    ['vendor-by-ours', 'shop.acme.example', 'shops.vendor.example'],
    ['declined', 'web.declined.example'],
    ['cloud', 'acme-1.eu-west-1.elb.amazonaws.com'],
    ['cloud-by-ours', 'lb.acme.example', 'acme-2.eu-west-1.elb.amazonaws.com'],
    ['suggested', 'web.suggested.example'],
    ['unproved', 'web.unproved.example'],
  ]) {
    const name = await add(`${label}.acme.example`, { confirmedAt: new Date() });
    await link({ id: rootAssetId }, 'hasSubdomain', name);
    await link(name, 'hostedAt', address);
    let from = name;
    for (const alias of aliases) from = { id: (await link(from, 'aliasOf', await add(alias))).toId };
    await ledger.hand(await ledger.task(name, 'home', site), report);
  }
  const raised = (await db.issue.findMany({ include: { asset: true } })).map(({ asset }) => asset.value.split('.')[0]);
  expect(raised.toSorted()).toEqual(['cloud', 'cloud-by-ours', 'suggested', 'unproved']);
});
