// Runs before any dependency is installed, so it uses Node's own modules only.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** @param {string} name */
export const tool = (name) => join(ROOT, 'node_modules/.bin', name);

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a command in the project's root, and ends this process too if it fails.
 * @param {string} command
 * @param {string[]} args
 * @param {{ env?: Record<string, string>, quiet?: boolean }} [options] `quiet` shows its output only on failure.
 */
export function run(command, args, { env, quiet } = {}) {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    stdio: quiet ? 'pipe' : 'inherit',
    encoding: 'utf8',
  });
  if (status === 0) return;
  if (error) fail(`Cannot run ${command}: ${error.message}`);
  if (quiet) console.error(stdout + stderr);
  process.exit(status ?? 1);
}

/**
 * @param {string[]} args
 * @param {{ quiet?: boolean }} [options]
 */
export function turbo(args, options) {
  const env = { TURBO_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1' };
  run(tool('turbo'), ['run', ...args, '--output-logs=errors-only'], { ...options, env });
}

function requireNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    fail(`Foreshore needs Node 20.19 or later; this is ${process.version}.`);
}

/** Installs when the lock file differs from the one that was last installed. It needs no network otherwise. */
function install() {
  const stamp = join(ROOT, 'node_modules/.foreshore-lock');
  const lock = createHash('sha256')
    .update(readFileSync(join(ROOT, 'package-lock.json')))
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return;

  const isSatisfied =
    existsSync(tool('turbo')) && spawnSync('npm', ['ls', '--include=dev'], { cwd: ROOT }).status === 0;
  const isFirstRun = !existsSync(stamp);
  if (!(isFirstRun && isSatisfied)) {
    console.error('Installing dependencies…');
    run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--loglevel=error']);
  }
  writeFileSync(stamp, lock);
}

/**
 * Installs what is missing, and brings a turbo task up to date.
 * @param {'build' | 'generate'} task
 */
export function prepare(task) {
  requireNode();
  install();
  if (task === 'build' && !existsSync(join(ROOT, 'apps/cli/dist'))) console.error('Building…');
  turbo([task], { quiet: true });
}
