import { readFileSync } from 'node:fs';
import { syncTickets } from '@foreshore/core/delivery/tickets';
import { expect } from 'vitest';
import { setScene } from '../issues/support.ts';
import { faults, test } from '../notifications/support.ts';
import { jira } from './stand-ins/jira.ts';

async function connect(tenant, site, more = {}) {
  await tenant.post('/jira-settings', site.login);
  await tenant.call('PATCH', '/jira-settings', { projectKey: 'SEC', issueType: 'Bug', ...more });
}

test('Cloud, scoped tokens and Data Center each connect, list their projects and take a ticket', async ({
  lab,
  tenant,
}) => {
  faults.high = 3;
  await tenant.scan();
  const issues = await tenant.issues();

  for (const [index, kind] of ['cloud', 'scoped', 'server'].entries()) {
    const site = jira(lab, kind);
    expect((await tenant.send('POST', '/jira-settings', { ...site.login, apiToken: 'wrong' })).body.error.message).toBe(
      'Jira refused the username and token.',
    );
    await tenant.post('/jira-settings', site.login);
    const projects = await tenant.get('/jira-settings/projects');
    const types = [{ id: '1', name: 'Bug' }];
    expect([projects.length, projects[0].issueTypes]).toEqual([121, kind === 'server' ? null : types]);
    expect(await tenant.get('/jira-settings/issue-types?projectKey=SEC')).toEqual(types);

    await connect(tenant, site, { fieldDefaults: { components: 'Mail', customfield_10100: 'Support' } });
    const { url } = await tenant.post(`/vulnerabilities/${issues[index].id}/create-jira-issue`);
    expect(url).toBe(site.login.url.replace('SEC-1', 'SEC-2'));
    expect((await tenant.get(`/vulnerabilities/${issues[index].id}`)).jiraIssueUrl).toBe(url);
    expect(site.tickets[0].fields.customfield_10100).toEqual({ id: 42 });
    const { components, description } = site.tickets[0].fields;
    expect(components).toEqual([{ id: '8' }]);
    expect(kind !== 'server' || description.split('{noformat}').length === 3, 'evidence cannot end its own block').toBe(
      true,
    );
    expect(JSON.stringify(await tenant.get('/jira-settings'))).not.toContain('jira-token');
  }
});

test('a change that Jira refuses leaves the working settings as they were', async ({ lab, tenant }) => {
  const site = jira(lab);
  await connect(tenant, site);
  const working = await tenant.get('/jira-settings');

  for (const [method, change, cause] of [
    ['PATCH', { projectKey: 'P7' }, /You may not create issues here/],
    ['PATCH', { issueType: 'Epic' }, /has no issue type Epic/],
    ['PATCH', { fieldDefaults: { components: 'No such' } }, /components: Required/],
    ['POST', { ...site.login, apiToken: 'wrong' }, /refused the username and token/],
    ['POST', { ...site.login, apiToken: 'outsider-token' }, /cannot create issues/],
  ])
    expect((await tenant.send(method, '/jira-settings', change)).body.error.message).toMatch(cause);
  site.cutsReply = true;
  expect((await tenant.send('POST', '/jira-settings/test-issue')).status).toBe(422);

  site.cutsReply = false;
  expect(await tenant.call('PATCH', '/jira-settings', { projectKey: 'SEC' })).toEqual({ ...working, testIssue: null });
  expect((await tenant.post('/jira-settings/test-issue')).key).toBe('SEC-3');
});

test('an open ticket is not called new, and one that is done or deleted makes way for another', async ({
  lab,
  tenant,
}) => {
  const site = jira(lab, 'server');
  await connect(tenant, site);
  faults.high = 2;
  await tenant.scan();
  const ids = (await tenant.issues()).map(({ id }) => id);
  const ways = [
    () => tenant.post('/fix-first/create-jira-issue', { actionID: 'fix:high' }),
    () => tenant.post('/vuln-bulk-actions/create-jira-issue', { ids }),
    () => tenant.post(`/vulnerabilities/${ids[0]}/create-jira-issue`),
  ];
  const endings = [() => (site.tickets.at(-1).fields.status.statusCategory.key = 'done'), () => site.tickets.pop()];

  for (const create of ways) {
    for (const end of endings) {
      const made = await create();
      expect(made).toMatchObject({ isNew: true, key: site.tickets.at(-1).key });
      site.isIndexBehind = true;
      expect(await create()).toEqual({ ...made, isNew: false, added: 0 });
      site.isIndexBehind = false;
      expect((await tenant.get(`/vulnerabilities/${ids[0]}`)).jiraIssueUrl).toBe(made.url);
      end();
    }
  }
});

test('after a change of site no comment lands on the ticket with the same id there', async ({
  lab,
  product,
  tenant,
  flush,
}) => {
  const [old, next] = [jira(lab, 'server'), jira(lab)];
  await connect(tenant, old);
  faults.high = 2;
  await tenant.scan();
  const [staying, closing] = (await tenant.issues()).toSorted((one, other) =>
    one.targets[0].localeCompare(other.targets[0]),
  );
  await tenant.post('/fix-first/create-jira-issue', { actionID: 'fix:high' });

  await connect(tenant, next);
  expect(await tenant.post(`/vulnerabilities/${staying.id}/create-jira-issue`)).toMatchObject({
    isNew: true,
    added: 1,
  });
  expect(next.tickets[0].id).toBe(old.tickets[0].id);
  faults.high = 1;
  await tenant.scan();
  expect((await tenant.get(`/vulnerabilities/${closing.id}`)).closedAt).not.toBeNull();
  const comment = (await flush()).find(({ channel }) => channel === 'ticket');
  expect(comment).toMatchObject({
    state: 'failed',
    problem: 'SEC-2 is at a site or company that is no longer connected',
  });
  expect([old.tickets[0].comments, next.tickets[0].comments]).toEqual([[], []]);

  // Release 0.1.0 stored Jira's id, which here fits two tickets, or one if the comment is older than the second.
  const { ticketId, ...rest } = comment.message;
  const { createdAt } = await product.db.ticket.findUnique({ where: { id: ticketId } });
  const stored = {
    tenantId: tenant.id,
    title: 'Old',
    state: 'failed',
    message: { ...rest, jiraId: old.tickets[0].id },
  };
  await product.db.delivery.createMany({ data: [{ ...stored, createdAt }, stored] });
  await product.db.$executeRawUnsafe(
    readFileSync('prisma/migrations/20261230033000_comments_name_their_ticket/migration.sql', 'utf8').replace(
      't.jira_id',
      't.remote_id',
    ),
  );
  const migrated = await product.db.delivery.findMany({ where: { title: 'Old' }, orderBy: { createdAt: 'asc' } });
  expect(migrated.map(({ message }) => message)).toEqual([
    comment.message,
    { ...rest, ticketId: expect.stringMatching(/^[0-]+$/) },
  ]);
});

test('neither a double click nor a retry after a lost reply makes two tickets', async ({ lab, tenant }) => {
  const site = jira(lab);
  await connect(tenant, site);
  faults.high = 4;
  await tenant.scan();
  const [one, other] = await tenant.issues();
  const create = ({ id }) => tenant.send('POST', `/vulnerabilities/${id}/create-jira-issue`);

  await Promise.all([create(one), create(one), create(one)]);
  expect([(await create(one)).body.data.key, site.tickets.length]).toEqual(['SEC-2', 1]);

  site.cutsReply = true;
  expect((await create(other)).status).toBe(422);
  expect([(await create(other)).body.data.key, site.tickets.length]).toEqual(['SEC-3', 2]);

  const createForAll = () => tenant.send('POST', '/vuln-bulk-actions/create-jira-issue', { all: true });
  await Promise.all([createForAll(), createForAll()]);
  await createForAll();
  expect(site.tickets).toHaveLength(3);
  expect(site.tickets[2].fields.summary).toMatch(/high fault.* on 1 asset \(acme\.example\)$/);
  const keys = (await tenant.issues()).map(({ jiraIssueUrl }) => jiraIssueUrl.split('/').at(-1));
  expect(keys.toSorted()).toEqual(['SEC-2', 'SEC-3', 'SEC-4', 'SEC-4']);
});

test('automatic tickets are one for each action, capped, and never for a first scan or a mere possibility', async ({
  lab,
  tenant,
  flush,
}) => {
  const site = jira(lab);
  await connect(tenant, site, { automatic: { minRating: 'info', kev: true, maxPerDay: 1 } });
  faults.high = 1;
  await tenant.scan();
  await flush();
  expect(site.tickets).toEqual([]);

  Object.assign(faults, { high: 3, info: 2, possible: 1 });
  await tenant.scan();
  await flush();

  expect(site.tickets.map(({ fields }) => fields.summary)).toEqual([
    expect.stringMatching(/^acme\.example: Fix “high fault/),
  ]);
  expect((await tenant.issues()).filter(({ jiraIssueUrl }) => jiraIssueUrl).map(({ alertId }) => alertId)).toEqual([
    'high',
    'high',
    'high',
  ]);
});

test('a ticket that is done is retested, and hears what is still there, what closed and what came back', async ({
  lab,
  product,
  tenant,
  flush,
}) => {
  const site = jira(lab, 'server');
  await connect(tenant, site);
  faults.high = 2;
  await tenant.scan();
  await tenant.post('/fix-first/create-jira-issue', { actionID: 'fix:high' });
  const [ticket] = site.tickets;
  const sync = () => syncTickets(product.runtime);

  faults.high = 1;
  ticket.fields.status.statusCategory.key = 'done';
  await sync();
  await expect.poll(() => tenant.issues('status=fixed')).toHaveLength(1);
  await flush();
  await sync();
  await sync();
  await flush();
  faults.high = 2;
  await tenant.scan();
  await flush();

  expect(ticket.comments.map((comment) => /^"([^.]*)/.exec(comment)[1])).toEqual([
    '1 issue of this ticket closed',
    'Retested, and still there&#58; 1 issue',
    '1 issue of this ticket came back',
  ]);
  expect(ticket.comments.join()).not.toContain('[x|');

  // What a plan hides stays out of the ticket.
  const { asset } = (await tenant.issues())[0];
  await product.db.asset.update({ where: { id: asset.id }, data: { value: 'vault.example', isRoot: false } });
  await product.db.tenant.update({ where: { id: tenant.id }, data: { kind: 'trial', planExpiredAt: new Date() } });
  await product.db.ticket.updateMany({ data: { state: 'retesting', changedAt: new Date(0) } });
  await sync();
  await flush();
  expect(ticket.comments.at(-1)).toContain('••••••');
  expect(ticket.comments.at(-1)).not.toContain('vault');

  await product.db.asset.update({ where: { id: asset.id }, data: { value: asset.value, isRoot: true } });
  await tenant.call('DELETE', `/assets/${asset.id}`);
  await expect.poll(() => product.db.issue.count()).toBe(0);
  await flush();
  expect(ticket.comments.slice(4)).toEqual([
    expect.stringMatching(/2 issues of this ticket no longer applied.*was removed/s),
  ]);
});

test('a ticket for a filtered action takes only the issues shown, and the whole action then gets another', async ({
  lab,
  product,
  tenant,
}) => {
  const site = jira(lab);
  await connect(tenant, site);
  const { ids } = await setScene(product, tenant);
  const { id: actionID } = (await tenant.list('/fix-first?alertId=CVE-2001-0001'))[0];
  const create = (filter?) => tenant.send('POST', '/fix-first/create-jira-issue', { actionID, filter });
  const ticketed = async () =>
    (await tenant.issues())
      .flatMap(({ asset, jiraIssueUrl }) => (jiraIssueUrl ? `${asset.value} ${jiraIssueUrl.split('/').at(-1)}` : []))
      .toSorted();
  const shown = { assetID: [ids['192.0.2.2:443']] };

  await create(shown);
  expect((await create(shown)).body.data.key).toBe('SEC-2');
  expect(await ticketed()).toEqual(['192.0.2.2:443 SEC-2']);
  expect((await create({ assetID: [] })).status).toBe(404);

  await create();
  expect(await ticketed()).toEqual(['192.0.2.1:443 SEC-3', '192.0.2.1:443 SEC-3', '192.0.2.2:443 SEC-2']);
});
