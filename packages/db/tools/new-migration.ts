import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installedPath } from '../src/installation.ts';
import { missingMigration } from './schema-diff.ts';

const [name] = process.argv.slice(2);
if (!name || !/^[a-z0-9_]+$/.test(name)) {
  console.error('Usage: npm run db:migration -- <name_in_snake_case>');
  process.exit(2);
}

const sql = await missingMigration();
const isolation = [...sql.matchAll(/CREATE TABLE "(\w+)" \(([^;]*)\);/g)]
  .filter(([, , columns]) => columns?.includes('"tenant_id"'))
  .map(([, table]) => `CALL isolate_by_tenant('${table}');\n`);

const stamp = new Date().toISOString().replaceAll(/\D/g, '').slice(0, 14);
const folder = installedPath(`prisma/migrations/${stamp}_${name}`);
await mkdir(folder, { recursive: true });
await writeFile(join(folder, 'migration.sql'), `${sql.trim()}\n\n${isolation.join('')}`);
console.log(`Wrote ${folder}. A new table with no tenant_id stays hidden from tenants until you grant SELECT on it.`);
