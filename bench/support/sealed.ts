import { execFileSync, fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { networkInterfaces, tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Company, NETWORK, RESOLVER } from './company.ts';
import { NGINX, startWebServer } from './web-server.ts';

export interface SealedNetwork {
  folder: string;
  /** The file of the certificate authority that the servers' certificates come from. */
  authority: string;
}

const INSIDE = 'FORESHORE_BENCH_SEALED';

/** Runs this benchmark again in namespaces of its own. Everything that it starts there ends with it. */
function runAgainSealed(): never {
  const asUser = process.getuid?.() === 0 ? [] : ['--map-current-user', '--keep-caps'];
  const namespaces = ['--net', '--mount', '--pid', '--mount-proc', '--fork', '--kill-child', ...asUser];
  const command = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  if (['unshare', 'ip', NGINX].some((program) => spawnSync(program, ['-V']).error)) {
    console.log('  Left out: it needs Linux, with unshare, ip and nginx.');
    process.exit(0);
  }
  const env = { ...process.env, [INSIDE]: '1' };
  process.exit(spawnSync('unshare', [...namespaces, ...command], { stdio: 'inherit', env }).status ?? 1);
}

/** Serves the companies on real sockets, in a network with no route out, whose system resolver knows only them. */
export async function withSealedNetwork(
  companies: Company[],
  work: (network: SealedNetwork) => Promise<void> | void,
): Promise<void> {
  if (!process.env[INSIDE]) runAgainSealed();
  if (Object.keys(networkInterfaces()).length > 0) throw new Error('This network namespace is not an empty one.');

  const folder = mkdtempSync(join(tmpdir(), 'foreshore-bench-'));
  chmodSync(folder, 0o711);
  writeFileSync(join(folder, 'resolv.conf'), `nameserver ${RESOLVER}\n`);
  execFileSync('mount', ['--bind', join(folder, 'resolv.conf'), '/etc/resolv.conf']);
  execFileSync('ip', ['link', 'set', 'lo', 'up']);
  execFileSync('ip', ['address', 'add', NETWORK, 'dev', 'lo']);

  const nameServer = fork(new URL('name-server.ts', import.meta.url), [JSON.stringify(companies)], {
    execArgv: ['--import', 'tsx'],
  });
  try {
    const [authority] = await Promise.all([startWebServer(folder, companies), once(nameServer, 'message')]);
    await work({ folder, authority });
  } finally {
    nameServer.kill();
    rmSync(folder, { recursive: true, force: true });
  }
}
