// npm runs this for `npm pack` and for an install from git, which need the build, and after each install here, which does not.
import { rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { prepare, ROOT } from './prepare.mjs';

const { npm_command: command = '', npm_config_local_prefix: project = '' } = process.env;

if (relative(ROOT, project) !== '' || ['pack', 'publish'].includes(command)) {
  // What earlier builds left behind must not be packed.
  for (const app of ['cli', 'web']) rmSync(join(ROOT, 'apps', app, 'dist'), { recursive: true, force: true });
  prepare('build');
}
