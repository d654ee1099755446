import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { createAuthority } from '../../packages/lab/src/authority.ts';
import { found, recipe, test } from '../siem/support.ts';

/**
 * Debian's rsyslog with the manual's settings, on loopback and behind `logs.example` of the practice network. It needs
 * the packages rsyslog, rsyslog-gnutls and rsyslog-openssl. Returns a function that reads its log.
 */
async function startRsyslog(lab, authority, driver) {
  const folder = mkdtempSync('/tmp/foreshore-rsyslog-');
  const at = (name) => join(folder, name);
  const read = (name) => (existsSync(at(name)) ? readFileSync(at(name), 'utf8') : '');
  const { cert, key } = await authority.issue({ names: ['logs.example'] });
  const settings = recipe('conf')
    .replaceAll(/\/etc\/rsyslog\.d\/tls|\/var\/log/g, folder)
    .replace('"gtls"', `"${driver}"`)
    .replace('port="6514"', `address="127.0.0.1" port="0" listenPortFileName="${at('port')}"`)
    .replace('string="%msg%', 'string="%syslogfacility-text%.%syslogseverity-text% %msgid% %msg%');
  const files = { 'ca.pem': authority.certificate.toString('pem'), 'server.pem': cert, 'server.key': key, settings };
  for (const [name, text] of Object.entries(files)) writeFileSync(at(name), text);

  const daemon = spawn('/usr/sbin/rsyslogd', ['-n', '-f', at('settings'), '-i', 'NONE'], { stdio: 'ignore' });
  const exited = once(daemon, 'exit');
  onTestFinished(async () => {
    daemon.kill();
    await exited;
    rmSync(folder, { recursive: true });
  });
  await expect.poll(() => read('port')).toMatch(/^\d+/);
  lab.host('logs.example').tcp(6514, (socket) => {
    const onward = connect(Number(read('port')), '127.0.0.1').on('error', () => socket.resetAndDestroy());
    socket.pipe(onward).pipe(socket);
  });
  return () =>
    read('foreshore.json')
      .split('\n')
      .slice(0, -1)
      .map((line) => /^(\S+) (\S+) (.*)$/.exec(line))
      .map(([, priority, type, json]) => ({ priority, type, event: JSON.parse(json) }));
}

test.for(['gtls', 'ossl'])(
  'rsyslog with %s gets each finding whole, and its refusal of a client is noticed',
  async (driver, { lab, tenant, ledger, flush, refusal }) => {
    const authority = await createAuthority();
    const logged = await startRsyslog(lab, authority, driver);
    const form = { kind: 'syslog', url: 'logs.example', authority: authority.certificate.toString('pem') };
    const clientOf = async (name) => {
      const { cert, key } = await authority.issue({ names: [name] });
      return { clientCertificate: cert, clientKey: key };
    };

    expect(await refusal('POST', '/webhooks', { ...form, authority: '' })).toMatch(/certificate/);
    // With OpenSSL, rsyslog 8.2302 takes and logs a client of the right authority whatever its name.
    for (const client of [{}, ...(driver === 'gtls' ? [await clientOf('stranger.example')] : [])])
      expect(await refusal('POST', '/webhooks', { ...form, ...client })).toMatch(/client certificate/);
    await tenant.post('/webhooks', { ...form, ...(await clientOf('foreshore.example.com')) });

    const evidence = 'Zürich 語\n<13>1 forged';
    await ledger.define('long', { description: '語'.repeat(8000), solution: 'Mend it. '.repeat(900) });
    await ledger.check(ledger.one.home, found(evidence, 120), 'long');
    await flush();
    await expect.poll(() => logged().length).toBe(121);
    const [first, ...findings] = logged();
    expect(first).toMatchObject({ priority: 'local0.info', type: 'test' });
    expect(new Set(findings.map(({ event }) => event.finding_info.uid)).size).toBe(120);
    expect(findings[0]).toMatchObject({
      priority: 'local0.err',
      type: 'issue.opened',
      event: { unmapped: { evidence } },
    });
  },
);
