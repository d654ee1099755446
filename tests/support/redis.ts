import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';

export const hasRedis = spawnSync('redis-server', ['--version']).status === 0;

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A Redis that keeps nothing, so that restarting it empties it. */
export async function startRedis() {
  const port = await freePort();
  let server;
  async function start() {
    server = spawn('redis-server', ['--bind', '127.0.0.1', '--port', String(port), '--save', ''], { cwd: tmpdir() });
    await new Promise((resolve) =>
      server.stdout.on('data', (text) => String(text).includes('Ready to accept') && resolve(null)),
    );
  }
  const stop = () => server.kill('SIGKILL') && once(server, 'exit');

  await start();
  return {
    url: `redis://127.0.0.1:${port}`,
    stop,
    async restart() {
      await stop();
      await start();
    },
  };
}
