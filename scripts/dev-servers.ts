import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { prepareDatabase } from '../apps/cli/src/installation.ts';
import { exitAfter, type Lifetime, withLifetime } from '../apps/cli/src/lifetime.ts';
import { ROOT, tool } from './prepare.mjs';

/** Resolves if the tool ends by itself. */
function launch(
  lifetime: Lifetime,
  [name = '', ...args]: string[],
  folder: string,
  env: Record<string, string>,
): Promise<unknown> {
  const child = spawn(tool(name), args, {
    cwd: join(ROOT, folder),
    env: { ...process.env, ...env },
    stdio: ['ignore', 'inherit', 'inherit'],
    detached: true,
  });
  const ended = once(child, 'exit');
  lifetime.onStop(() => {
    child.kill('SIGTERM');
    return ended;
  });
  return ended;
}

// The database outlives the reloads. Vite serves the console on PORT, and passes calls on to the API one port above.
await exitAfter(() =>
  withLifetime(async (lifetime) => {
    const { DATABASE_URL, HOST, PORT } = await prepareDatabase(lifetime);
    const api = { DATABASE_URL, HOST: '127.0.0.1', PORT: String(PORT + 1), PUBLIC_URL: `http://localhost:${PORT}` };
    await Promise.race([
      lifetime.stopAsked,
      launch(lifetime, ['tsx', 'watch', '--clear-screen=false', 'apps/cli/src/main.ts', 'start'], '.', api),
      launch(
        lifetime,
        ['vite', '--clearScreen=false', '--strictPort', `--host=${HOST}`, `--port=${PORT}`],
        'apps/web',
        {
          FORESHORE_API: `http://${api.HOST}:${api.PORT}`,
        },
      ),
    ]);
  }),
);
