import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { migrate } from '@foreshore/db';
import { startLocalPostgres } from '@foreshore/db/local';
import { LAB_NETWORKS, startLab } from '@foreshore/lab';
import { inject } from 'vitest';
import { createDatabase, runSql } from '../support/databases.ts';
import { freePort, startRedis } from '../support/redis.ts';
import { channelOn } from './channel.ts';

/** Low enough to use up in a moment. */
const DESCRIPTORS = 2048;

/** A practice network, with a Postgres and perhaps a Redis of its own that a test may stop. */
export async function startSite(backend) {
  const folder = mkdtempSync(join(tmpdir(), 'foreshore-faults-'));
  const cluster = { port: await freePort(), settings: { fsync: 'off', max_connections: '300' } };
  const startPostgres = () => startLocalPostgres(join(folder, 'postgres'), cluster);
  let postgres = await startPostgres();
  const redis = backend === 'redis' ? await startRedis() : undefined;
  const lab = await startLab();
  const resolver = { isStopped: false, refusals: 0 };
  const running = new Set();

  const urlOf = (name) => new URL(`/${name}`, postgres.url).href;
  await migrate((await createDatabase(postgres.url, { name: 'scene', template: 'template1' })).url);

  const environmentOf = (database, settings = {}) => ({
    DATABASE_URL: urlOf(database),
    REDIS_URL: redis?.url,
    DATA_DIR: folder,
    PORT: '0',
    SIGNUP: 'open',
    SCAN_PACE: 'fast',
    SCREENSHOTS: 'false',
    API_RATE_LIMIT: '1000000',
    ALLOWED_NETWORKS: LAB_NETWORKS.join(),
    LOG_LEVEL: process.env.LOG_LEVEL ?? 'silent',
    ...settings,
  });

  function route(protocol, to) {
    if (!resolver.isStopped || to.address !== lab.transport.nameServers[0].address) return lab.route(protocol, to);
    resolver.refusals++;
    return 'ECONNREFUSED';
  }

  function lookup(host) {
    if (!resolver.isStopped) return lab.transport.lookup(host);
    throw Object.assign(new Error(`getaddrinfo EAI_AGAIN ${host}`), { code: 'EAI_AGAIN' });
  }

  /** Starts an API or a worker in a process of its own. */
  async function start(role, database, settings?) {
    const { nameServers, authorities } = lab.transport;
    const given = JSON.stringify({ role, environment: environmentOf(database, settings), nameServers, authorities });
    const command = [process.execPath, inject('processFile'), given];
    const child = spawn('sh', ['-c', `ulimit -n ${DESCRIPTORS} && exec "$@"`, 'sh', ...command], {
      stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
    });
    const member = {
      exitCode: once(child, 'exit').then(([code]) => running.delete(member) && code),
      signal: (signal) => (child.kill(signal), member.exitCode),
    };
    running.add(member);
    const port = await new Promise((ready, fail) => {
      member.ask = channelOn(child, { route, lookup, ready });
      void member.exitCode.then((code) => fail(new Error(`The ${role} ended with ${code} before it was ready`)));
    });
    return Object.assign(member, { url: `http://127.0.0.1:${Number(port)}` });
  }

  const killAll = () => Promise.all([...running].map((member) => member.signal('SIGKILL')));

  return {
    lab,
    redis,
    resolver,
    urlOf,
    environmentOf,
    start,
    killAll,
    sql: (database, text, values?) => runSql(urlOf(database), text, values),
    stopPostgres: () => postgres.stop(),
    async startPostgres() {
      postgres = await startPostgres();
    },
    async stop() {
      await killAll();
      lab.close();
      await Promise.all([postgres.stop(), redis?.stop()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
