import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { report, until } from './support/measure.ts';
import { withSealedNetwork } from './support/sealed.ts';

const API = 'http://127.0.0.1:3000/api';

/** Undefined until the demo answers. */
async function call<Data>(path: string, init?: RequestInit): Promise<Data | undefined> {
  const response = await fetch(API + path, init).catch(() => undefined);
  return response && ((await response.json()) as { data: Data }).data;
}

await withSealedNetwork([], async () => {
  const began = performance.now();
  const demo = spawn('npm', ['run', '--silent', 'demo'], { stdio: ['ignore', 'ignore', 'inherit'], detached: true });
  const exit = once(demo, 'exit');

  async function timeUntil(what: string, isDone: () => Promise<unknown>): Promise<void> {
    await until(async () => {
      if (demo.exitCode !== null) throw new Error('The demo stopped.');
      return Boolean(await isDone());
    });
    report(what, (performance.now() - began) / 1000, 's');
  }

  const options = (): Promise<{ demo: { email: string; password: string; isReady: boolean } } | undefined> =>
    call('/auth/options');
  await timeUntil('login page', options);
  const { email, password } = (await options())?.demo ?? {};
  const login = await call<{ auth_token: string }>('/auth/login', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify({ email, password }),
  });
  const headers = { Authorization: `Bearer ${login?.auth_token}` };
  const hasIssues = async (query: string): Promise<unknown> =>
    (await call<unknown[]>(`/vulnerabilities?size=1&${query}`, { headers }))?.length;

  await timeUntil('first issue', () => hasIssues(''));
  await timeUntil('first KEV issue', () => hasIssues('isKev=true'));
  await timeUntil('scan ended and history generated', async () => (await options())?.demo.isReady);
  report('assets', (await call<{ total: number }>('/assets/counts', { headers }))?.total ?? 0, '');
  if (demo.pid) process.kill(-demo.pid, 'SIGINT');
  await exit;
});
