import { TRACKERS } from '@foreshore/connectors/trackers';
import { syncTickets } from '@foreshore/core/delivery/tickets';
import { expect, vi } from 'vitest';
import { setScene } from '../issues/support.ts';
import { faults, test as base } from '../notifications/support.ts';
import { client } from '../support/client.ts';
import { withSmtp } from '../support/mail.ts';
import { STAND_INS } from './stand-ins/index.ts';

const test = base.extend(withSmtp);

const HOSTILE =
  'javascript:run() @team #12 [code]<b>x</b>[/code] ![x](https://evil.example) <img src=x> ``` `` $FAULTID ^ORactive=true" or id>0';

async function connect(tenant, id, site) {
  await tenant.post('/tracker', { tracker: id, login: site.login });
  return tenant.call('PATCH', '/tracker', { options: site.options });
}

const refusal = async (api, ...call) => (await api.send(...call)).body.error?.message;

test.for(TRACKERS)('$name keeps the contract of a tracker', async (kind, { lab, smtp, product, tenant, flush }) => {
  const site = STAND_INS[kind.id](lab, smtp);
  const secrets = Object.keys(kind.login).filter((name) => kind.login[name].type === 'secret');
  const sent = () => expect.poll(() => product.db.delivery.count({ where: { state: 'pending' } })).toBe(0);
  const sync = () => syncTickets(product.runtime);

  // A login and a place are tried before they are saved, and a secret never comes back.
  expect((await connect(tenant, kind.id, site)).testTicket.key).toMatch(/\w/);
  const working = await tenant.get('/tracker');
  for (const name of secrets) {
    const login = { ...site.login, [name]: 'wrong' };
    expect(await refusal(tenant, 'POST', '/tracker', { tracker: kind.id, login })).toMatch(/401|refused/);
    expect(JSON.stringify(working)).not.toContain(site.login[name]);
  }
  const options = { [kind.company.option]: HOSTILE };
  expect(await refusal(tenant, 'PATCH', '/tracker', { options })).toMatch(/sees no|valid email/);
  expect(await tenant.post('/tracker', { tracker: kind.id, login: site.login })).toEqual(working);

  // Neither a rate limit, a lost reply nor a double click makes a second ticket.
  faults.high = 2;
  await tenant.scan();
  const create = () => tenant.send('POST', '/fix-first/create-jira-issue', { actionID: 'fix:high' });
  const failures = [];
  for (const mishap of ['isBusy', 'cutsReply'].filter((one) => one in site)) {
    site[mishap] = true;
    failures.push((await create()).status);
    site[mishap] = false;
  }
  expect(failures).toEqual(kind.id === 'email' ? [] : [422, 422]);
  await Promise.all([create(), create()]);
  const { key, url, isNew } = (await create()).body.data;
  await flush();
  expect([isNew, site.tickets.length]).toEqual([false, 1]);
  expect((await tenant.issues()).map((issue) => [issue.ticketKey, issue.jiraIssueUrl])).toEqual([
    [key, url],
    [key, url],
  ]);

  // Closing it starts a retest, and it hears the result. What is still open can then have a new ticket.
  const [ticket] = site.tickets;
  await sync();
  expect(await product.db.ticket.findMany()).toMatchObject([{ state: 'open' }]);
  faults.high = 1;
  await site.close(ticket, tenant);
  await sync();
  await expect.poll(() => tenant.issues('status=fixed')).toHaveLength(1);
  await flush();
  await Promise.all([sync(), sync()]);
  await sent();
  expect(site.read(ticket).texts.slice(1)).toEqual([
    expect.stringContaining('1 issue of this ticket closed'),
    expect.stringContaining('Retested, and still there'),
  ]);
  expect((await create()).body.data).toMatchObject({ isNew: true, added: 1 });

  // A customer's ticket goes to its own company, names the host, and holds a host's text as text.
  const owner = client(product.url, tenant.account.auth_token);
  const { id: tenantId } = await owner.post('/portfolio/customers', { name: 'North' });
  const north = client(product.url, tenant.account.auth_token, { 'X-Tenant': tenantId });
  await north.post('/assets', { type: 'domain', value: 'acme.example' });
  await setScene(product, { ...north, id: tenantId, assets: () => north.list('/assets') });
  await product.db.tenant.update({ where: { id: tenantId }, data: { name: HOSTILE.slice(0, 50) } });
  const [issue] = await north.list('/vulnerabilities?alertId=CVE-2001-0002');
  await product.db.definition.update({ where: { id: issue.alertId }, data: { description: HOSTILE } });
  await product.db.sighting.updateMany({
    where: { issueId: issue.id },
    data: { evidence: `${HOSTILE}\n\`\`\`\n`.repeat(60) },
  });
  await owner.put(`/integrations/${working.id}/sharing`, { isShared: true });
  expect((await north.get('/tracker')).isReady).toBe(!kind.company.isNeeded);

  await owner.put('/tracker/customers', { customers: [{ tenantId, company: site.company.name.toUpperCase() }] });
  await north.post(`/vulnerabilities/${issue.id}/create-jira-issue`);
  await sent();
  const { company, summary, texts } = site.read(site.tickets.at(-1));
  expect(company).toBe(site.company.id);
  expect(summary).toContain('Overflow in Webd on www.acme.example');
  for (const part of ['app.staging.acme.example', 'ORactive', 'Reference fs']) expect(texts[0]).toContain(part);
  expect([...texts, ...site.read(ticket).texts].flatMap(site.markupIn)).toEqual([]);

  // The tracker is asked once for both tenants. HaloPSA takes a login, and a list each of open and closed tickets.
  await site.close(site.tickets.at(-1), north);
  const requests = vi.spyOn(product.runtime.network, 'fetchGuarded');
  await sync();
  expect(requests).toHaveBeenCalledTimes({ halopsa: 3, email: 0 }[kind.id] ?? 1);
  requests.mockRestore();
  expect(await product.db.ticket.count({ where: { tenantId, state: 'open' } })).toBe(0);
  expect(await product.db.ticket.count({ where: { tenantId: tenant.id, state: 'open' } })).toBe(1);

  // The customer sees its own company, and nothing else of the provider's.
  expect(await north.get('/tracker')).toEqual({
    ...working,
    id: null,
    isInherited: true,
    login: {},
    options: { [kind.company.option]: site.company },
  });
  for (const route of [
    `/tracker/choices?option=${kind.company.option}`,
    '/tracker/customers',
    '/jira-settings/projects',
  ])
    expect((await north.send('GET', route)).status).toBe(409);
});

test("a customer's tickets reach no company but its own, and no public repository", async ({
  lab,
  product,
  tenant,
}) => {
  const [psa, github] = [STAND_INS.connectwise(lab), STAND_INS.github(lab)];
  const owner = client(product.url, tenant.account.auth_token);
  const north = await product.signUp('it@north.example');
  await product.db.tenant.update({ where: { id: north.id }, data: { approvedAt: new Date() } });
  await north.post('/assets', { type: 'domain', value: 'acme.example' });
  await setScene(product, north);
  const create = ['POST', '/fix-first/create-jira-issue', { actionID: 'fix:open-folder' }];
  const map = (company) => ['PUT', '/tracker/customers', { customers: [{ tenantId: north.id, company }] }];
  await connect(tenant, 'connectwise', psa);
  await owner.put(`/integrations/${(await tenant.get('/tracker')).id}/sharing`, { isShared: true });

  expect(await refusal(north, ...create)).toMatch(/provider has not yet chosen/);
  expect((await client(product.url, north.account.auth_token).send(...map('3'))).status).toBe(403);
  for (const company of ['3', '4']) {
    await owner.call(...map(company));
    expect(await north.call(...create)).toMatchObject({ isNew: true });
  }
  expect(psa.tickets.map(({ company }) => company.id)).toEqual([3, 4]);

  // A company's id means nothing in another tracker.
  await connect(tenant, 'github', github);
  expect((await owner.get('/tracker/customers')).customers).toMatchObject([{ tenantId: north.id, company: null }]);
  expect(await refusal(owner, ...map('msp/company-2'))).toMatch(/sees no repository/);
  github.repositories[0].private = false;
  expect(await refusal(north, ...create)).toMatch(/is public/);
  expect(github.tickets).toEqual([]);
});
