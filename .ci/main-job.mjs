// Has an installed command scan the demo's company, and takes the results as a user would.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_SECONDS = 240;

const command = process.argv[2] ?? '';
assert.match(execFileSync(command, ['--version'], { encoding: 'utf8' }), /^\d+\.\d+\.\d+/);

const demo = spawn(command, ['demo'], {
  env: { PATH: process.env.PATH, SCREENSHOTS: 'false' },
  stdio: ['ignore', 'pipe', 'inherit'],
});
const ended = once(demo, 'exit');
let printed = '';
demo.stdout.on('data', (text) => (printed += String(text)));

/**
 * @param {string} what
 * @param {() => unknown} isDone
 */
async function until(what, isDone) {
  for (const deadline = Date.now() + PATIENCE_SECONDS * 1000; !(await isDone()); await sleep(500))
    assert(demo.exitCode === null && Date.now() < deadline, `Still waiting for ${what}. It printed:\n${printed}`);
}

try {
  const link = () => /(http:\S+)\/auth\/full-account\?token=(\S+)/.exec(printed);
  await until('the link to the full account', link);
  const [, url, token] = link() ?? [];
  let key = '';

  /**
   * @param {string} path
   * @param {string} [method]
   * @param {object} [body]
   */
  async function send(path, method = 'GET', body) {
    const headers = {
      ...(key && { Authorization: `Bearer ${key}` }),
      ...(body && { 'Content-Type': 'application/json' }),
    };
    const reply = await fetch(url + path, { method, headers, ...(body && { body: JSON.stringify(body) }) });
    const text = await reply.text();
    assert(reply.ok, `${method} ${path}: ${reply.status} ${text}`);
    return text;
  }

  /** @type {(text: string) => { data: { id: string, api_key: string, length: number, status: { completed: unknown } } }} */
  const parse = JSON.parse;
  /** @param {Parameters<typeof send>} call */
  const api = async (...[path, ...rest]) => parse(await send(`/api${path}`, ...rest)).data;

  await send(/<script[^>]* src="([^"]+)"/.exec(await send('/'))?.[1] ?? assert.fail('The console has no script'));
  assert.match(await send('/api/docs'), /swagger/i);

  key = (await api('/auth/full-account', 'POST', { token })).api_key;
  await until('an issue with a CVE', async () => /CVE-\d/.test(await send('/api/vulnerabilities?size=1000')));

  const { id } = await api('/reports', 'PUT', { name: 'Review', params: { periodDays: 30 } });
  await api(`/reports/${id}`, 'POST');
  await until('the report', async () => (await api(`/reports/${id}`)).status.completed);
  assert.match(await send(`/api/reports/${id}/pdf`), /^%PDF-/);
} finally {
  demo.kill('SIGINT');
  await ended;
}
assert.equal(demo.exitCode, 0);
