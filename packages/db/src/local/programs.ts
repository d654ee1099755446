import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { SetupError } from '@foreshore/shared/errors';

const OLDEST_MAJOR = 14;
const CONDA_MAJOR = 17;

export const isRoot = (): boolean => process.getuid?.() === 0;

function outputOf(command: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync(command, args, { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

function versionedFolders(parent: string, pattern: RegExp): string[] {
  const names = existsSync(parent) ? readdirSync(parent) : [];
  return names.filter((name) => pattern.test(name)).map((name) => join(parent, name, 'bin'));
}

/** The folder of the newest usable Postgres, or of the wanted major version. */
function findPrograms(installFolder: string, wanted?: number): string | undefined {
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    outputOf('pg_config', '--bindir') ?? '',
    ...versionedFolders('/usr/lib/postgresql', /^\d+$/),
    ...versionedFolders('/opt/homebrew/opt', /^postgresql/),
    ...versionedFolders('/usr/local/opt', /^postgresql/),
    join(installFolder, 'bin'),
  ];
  const real = folders
    .filter((folder) => folder && existsSync(join(folder, 'postgres')))
    .map((folder) => dirname(realpathSync(join(folder, 'postgres'))));
  return [...new Set(real)]
    .filter((folder) => existsSync(join(folder, 'initdb')))
    .map((folder) => ({ folder, major: Number(/\d+/.exec(outputOf(join(folder, 'postgres'), '-V') ?? '')?.[0]) }))
    .filter(({ major }) => (wanted ? major === wanted : major >= OLDEST_MAJOR))
    .toSorted((one, other) => other.major - one.major)[0]?.folder;
}

function installCommands(installFolder: string, wanted?: number): string[][] {
  const conda = ['micromamba', 'mamba', 'conda'].find((command) => outputOf(command, '--version'));
  const fromForge = ['--override-channels', '-c', 'conda-forge', `postgresql=${wanted ?? CONDA_MAJOR}`];
  const debianPackage = wanted ? `postgresql-${wanted}` : 'postgresql';
  return [
    ...(conda ? [[conda, 'create', '-y', '-q', '-p', installFolder, ...fromForge]] : []),
    ...(isRoot() && outputOf('apt-get', '--version')
      ? [['sh', '-c', `apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${debianPackage}`]]
      : []),
  ];
}

/** Finds the Postgres programs, and installs them if it can. `wanted` is the major version of an existing cluster. */
export function postgresPrograms(installFolder: string, wanted?: number): string {
  const found = findPrograms(installFolder, wanted);
  if (found) return found;

  for (const [command = '', ...args] of installCommands(installFolder, wanted)) {
    console.error('Installing Postgres…');
    spawnSync(command, args, { stdio: ['ignore', 'ignore', 'inherit'] });
    const installed = findPrograms(installFolder, wanted);
    if (installed) return installed;
  }
  const line =
    process.platform === 'darwin'
      ? `brew install postgresql@${wanted ?? CONDA_MAJOR}`
      : `sudo apt-get install postgresql${wanted ? `-${wanted}` : ''}`;
  throw new SetupError(`Postgres ${wanted ?? `${OLDEST_MAJOR} or later`} is needed. Set DATABASE_URL, or run: ${line}`);
}
