import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PrismaPg } from '@prisma/adapter-pg';
import { bindMigrationAwareSqlAdapterFactory } from '@prisma/driver-adapter-utils';
import * as bindings from '@prisma/schema-engine-wasm/schema_engine_bg';
import pg from 'pg';
import { installedPath } from '../src/installation.ts';
import { startScratchPostgres } from '../src/local/index.ts';
import { migrate } from '../src/migrate.ts';

const CATALOG_CHAR_OID = 18;
const TEXT_OID = 25;

interface WasmRuntime {
  instantiate(bytes: Buffer, imports: object): Promise<{ instance: { exports: { __wbindgen_start(): void } } }>;
}

/** The package's own entry point needs a bundler to import its `.wasm` file. */
async function loadEngine(): Promise<void> {
  const file = new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm/schema_engine_bg'));
  const wasm = Reflect.get(globalThis, 'WebAssembly') as WasmRuntime;
  const { instance } = await wasm.instantiate(await readFile(file), { './schema_engine_bg.js': bindings });
  (Reflect.get(bindings, '__wbg_set_wasm') as (exports: object) => void)(instance.exports);
  instance.exports.__wbindgen_start();
}

/** Prisma's adapter rejects the catalogs' one-byte `char` type, so its columns are presented as text. */
function catalogPool(url: string): pg.Pool {
  const pool = new pg.Pool({ connectionString: url });
  pool.on('connect', (client) => {
    client.connection.prependListener('rowDescription', ({ fields }: { fields: pg.FieldDef[] }) => {
      for (const field of fields) if (field.dataTypeID === CATALOG_CHAR_OID) field.dataTypeID = TEXT_OID;
    });
  });
  return pool;
}

export async function readSchema(): Promise<bindings.SchemaContainer[]> {
  const folder = installedPath('prisma/schema');
  const names = await readdir(folder);
  return Promise.all(names.map(async (path) => ({ path, content: await readFile(join(folder, path), 'utf8') })));
}

/** The SQL that would take the database to the schema. Empty when they agree. */
export async function diffAgainst(url: string, files: bindings.SchemaContainer[]): Promise<string> {
  await loadEngine();
  const pool = catalogPool(url);
  try {
    const engine = await bindings.SchemaEngine.new(
      { datamodels: files.map(({ path, content }) => [path, content]) },
      () => {},
      bindMigrationAwareSqlAdapterFactory(new PrismaPg(pool)),
    );
    const { exitCode, stdout } = await engine.diff({
      from: { tag: 'schemaDatasource', files, configDir: '.' },
      to: { tag: 'schemaDatamodel', files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? '' : (stdout ?? '-- The schema differs.');
  } finally {
    await pool.end();
  }
}

/** The SQL that the migrations lack, found by applying them to a scratch database. */
export async function missingMigration(): Promise<string> {
  const postgres = await startScratchPostgres();
  try {
    await migrate(postgres.url);
    return await diffAgainst(postgres.url, await readSchema());
  } finally {
    await postgres.stop();
  }
}
