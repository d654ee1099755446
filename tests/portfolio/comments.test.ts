import { dispatchEvents, tellPeople } from '@foreshore/core/delivery/notifications';
import { expect, test } from '../issues/support.ts';
import { client } from '../support/client.ts';
import { writtenMail } from '../support/mail.ts';
import { hire } from './support.ts';

const SECRET = 'They will never patch this';

test("a note by the provider's staff reaches the customer only once it is shared", async ({
  product,
  tenant,
  scene,
}) => {
  const form = { role: 'admin', tenantIds: [tenant.id] };
  const analyst = await hire(product, tenant, { ...form, email: 'ana@provider.example' });
  const colleague = await hire(product, tenant, { ...form, email: 'ben@provider.example' });
  const { id } = await scene.find('CVE-2001-0003', '192.0.2.2:22');
  const [issue, thread] = [`/vulnerabilities/${id}`, `/vulnerabilities/${id}/comments`];
  const seen = new Set((await writtenMail(product)).map(({ messageId }) => messageId));
  async function newMail() {
    await tellPeople(product.runtime);
    const mails = (await writtenMail(product)).filter(({ messageId }) => !seen.has(messageId) && seen.add(messageId));
    return mails
      .filter(({ subject }) => subject.includes('@'))
      .map(({ to, subject, text }) => ({ to: to[0].address, subject, text }))
      .toSorted((one, other) => one.to.localeCompare(other.to));
  }
  await product.stopWorker();

  await analyst.put(issue, { assigneeId: tenant.account.id, note: `${SECRET}, 1` });
  await analyst.post('/portfolio/issues/update-status', { ids: [id], status: 'accepted', note: `${SECRET}, 2` });
  const third = await analyst.post(thread, { text: `${SECRET}, @Ben@provider.example.` });
  expect(third).toMatchObject({ isShared: false, mentions: [{ id: colleague.id }] });
  expect(await colleague.list(thread)).toHaveLength(3);
  expect((await colleague.list(`${issue}/history`))[1]).toMatchObject({ note: `${SECRET}, 2`, isNoteInternal: true });
  expect(await newMail()).toEqual([
    {
      to: 'ben@provider.example',
      subject: expect.stringContaining('ana@provider.example mentioned you on Race in Shelld'),
      text: expect.stringContaining(SECRET),
    },
    {
      to: tenant.account.email,
      subject: expect.stringMatching(/ana@provider.example assigned you Race in Shelld$/),
      text: expect.stringContaining('on app.staging.acme.example (192.0.2.2:22)'),
    },
  ]);

  await dispatchEvents(product.runtime, tenant.id);
  const routes = [issue, thread, `${issue}/history`, '/vulnerabilities'];
  for (const route of [...routes, '/portfolio/issues', '/changes', '/audit-log', '/tenant/export']) {
    const { status, body } = await tenant.send('GET', route);
    expect([route, status, JSON.stringify(body)]).toEqual([
      route,
      200,
      expect.not.stringMatching(/never patch|[cC]omment (on|written)/),
    ]);
  }
  const csvOf = async ({ account }) =>
    (await client(product.url, account.api_key, { Accept: 'text/csv' }).send('GET', '/vulnerabilities')).body;
  expect(await csvOf(tenant)).toContain('Race in Shelld');
  expect(await csvOf(tenant)).not.toContain(SECRET);
  expect(JSON.stringify(await product.db.delivery.findMany())).not.toContain(SECRET);
  expect(await tenant.list('/operator/audit-log?action=internal-comment-written')).toHaveLength(3);

  const refusals = [
    await tenant.send('PUT', `/comments/${third.id}`, { isShared: true }),
    await tenant.send('POST', thread, { text: 'Ours alone', isShared: false }),
    await analyst.send('POST', thread, { text: `Ask @${tenant.account.email}` }),
    await analyst.send('POST', thread, { text: ' ' }),
  ];
  expect(refusals.map(({ status }) => status)).toEqual([404, 422, 422, 422]);
  await tenant.put(issue, { note: '' });
  expect(await analyst.list(thread)).toHaveLength(3);

  await analyst.put(`/comments/${third.id}`, { isShared: true });
  await tenant.post(thread, { text: 'We heard that' });
  expect((await tenant.list(thread)).map(({ text }) => text)).toEqual([third.text, 'We heard that']);
  expect(await newMail()).toMatchObject([{ to: tenant.account.email, text: expect.stringContaining(third.text) }]);
  expect((await tenant.send('PUT', `/comments/${third.id}`, { isShared: false })).status).toBe(403);
});
