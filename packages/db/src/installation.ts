import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A path in the installation, whether this code runs from its source or from the bundle. */
export function installedPath(relative: string): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'prisma/migrations'))) {
    if (folder === dirname(folder)) throw new Error('The installation has no prisma/migrations folder');
    folder = dirname(folder);
  }
  return join(folder, relative);
}
