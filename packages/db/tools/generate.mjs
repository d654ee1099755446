import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';

const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js');
const schema = fileURLToPath(new URL('../../../prisma/schema', import.meta.url));

// Neither command runs the native schema engine, but Prisma downloads one unless this names some executable.
const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };
const command = process.argv.includes('--format') ? ['format'] : ['generate', '--no-hints'];
execFileSync(process.execPath, [prisma, ...command, '--schema', schema], { env, stdio: 'inherit' });
