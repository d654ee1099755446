import { execFileSync, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { startApi } from '@foreshore/api';
import type { Runtime } from '@foreshore/runtime';
import { withInstallation } from './installation.ts';
import { report } from './measure.ts';

/** On Linux `maxRSS` starts from the parent's size, so the process's own high-water mark is read instead. */
const PRINT_USAGE = `data:text/javascript,${encodeURIComponent(`
  import { existsSync, readFileSync } from 'node:fs';
  process.on('exit', () => {
    const own = existsSync('/proc/self/status') && /VmHWM:\\s*(\\d+)/.exec(readFileSync('/proc/self/status', 'utf8'));
    console.log(JSON.stringify({ ...process.resourceUsage(), ...(own && { maxRSS: Number(own[1]) }) }));
  });`)}`;

type Call = <Data>(method: string, route: string, body?: RequestInit['body']) => Promise<Data>;

const callerOf =
  (url: string, key?: string): Call =>
  async <Data>(method: string, route: string, body?: RequestInit['body']) => {
    const headers = { 'Content-Type': 'application/json', ...(key && { Authorization: `Bearer ${key}` }) };
    const reply = await fetch(`${url}/api${route}`, { method, headers, body, duplex: 'half' });
    if (!reply.ok) throw new Error(await reply.text());
    return ((await reply.json()) as { data: Data }).data;
  };

/** In this process, since hashing a password takes more memory than an upload. Returns the API key. */
async function signUp(runtime: Runtime): Promise<string> {
  const api = await startApi(runtime);
  const call = callerOf(`http://127.0.0.1:${api.port}`);
  const login = { email: 'owner@acme.example', password: 'a long enough password' };
  await call(
    'POST',
    '/auth/signup',
    JSON.stringify({ ...login, user_details: [{ name: 'First Name', value: 'Test' }] }),
  );
  const { api_key: key } = await call<{ api_key: string }>('POST', '/auth/login', JSON.stringify(login));
  await api.stop();
  return key;
}

/** Runs the built API in a process of its own, with no worker, so that the memory which it reports is the API's alone. */
export async function withLoneApi(work: (call: Call, megabytesInUse: () => number) => Promise<void>): Promise<void> {
  execFileSync(process.execPath, ['build.mjs'], { cwd: 'apps/cli' });
  await withInstallation(async ({ runtime }) => {
    const key = await signUp(runtime);
    const { DATA_DIR, DATABASE_URL } = runtime.settings;
    const api = spawn(process.execPath, ['--import', PRINT_USAGE, 'apps/cli/dist/foreshore.js', 'api'], {
      env: { DATA_DIR, DATABASE_URL, PORT: '0', FEEDS_OFF: 'all', LOG_LEVEL: 'error' },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const lines = createInterface({ input: api.stdout })[Symbol.asyncIterator]();
    const megabytesInUse = (): number => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(api.pid)])) / 1024;
    async function printed(pattern: RegExp): Promise<string> {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const [found] = pattern.exec(line.value) ?? [];
        if (found) return found;
      }
      throw new Error('The API has ended');
    }

    try {
      await work(callerOf(await printed(/http:\S+/), key), megabytesInUse);
    } finally {
      api.kill();
    }
    const usage = JSON.parse(await printed(/^\{"userCPUTime.*/)) as NodeJS.ResourceUsage;
    report('processor time of the API', (usage.userCPUTime + usage.systemCPUTime) / 1e6, 's');
    report('peak memory of the API', usage.maxRSS / 1024, 'MB');
  });
}
