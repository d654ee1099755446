import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { offsetOf, type Paging } from '@foreshore/shared/schemas/common';
import type { Transaction } from './database.ts';
import { Prisma } from './generated/client.ts';
import type { Sql } from './sql.ts';

const ID_LENGTH = 36;
const FETCH = Prisma.raw('FETCH 5000 FROM frozen');

/** The ids of the list that is being read whole, once they are in a file. */
interface Spool {
  file?: FileHandle;
}

const current = new AsyncLocalStorage<Spool>();

export interface FrozenList {
  read<T>(readPage: () => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/**
 * For reading a list page after page, as an export does. Within calls of `read` the list's members and order are fixed
 * at the first page, so a running scan cannot shift rows between pages, and late pages cost no more.
 */
export function createFrozenList(): FrozenList {
  const spool: Spool = {};
  let reading: Promise<unknown> | undefined;
  return {
    read: (readPage) => (reading = current.run(spool, readPage)),
    async close() {
      await reading?.catch(() => {});
      await spool.file?.close().catch(() => {});
    },
  };
}

async function fill(db: Transaction, spool: Spool, query: Sql): Promise<FileHandle> {
  const path = join(tmpdir(), `foreshore-list-${randomUUID()}`);
  const file = await open(path, 'ax+', 0o600);
  spool.file = file;
  // With no name, the file goes when it is closed or the process dies.
  await rm(path);
  await db.$executeRaw`SET LOCAL cursor_tuple_fraction = 1`;
  await db.$executeRaw`DECLARE frozen NO SCROLL CURSOR FOR ${query}`;
  for (let rows; (rows = await db.$queryRaw<{ id: string }[]>(FETCH)).length > 0;)
    await file.appendFile(rows.map(({ id }) => id).join(''));
  await db.$executeRaw`CLOSE frozen`;
  return file;
}

/** A page of the ids that `query` gives. Undefined unless a frozen list is being read. */
export async function frozenPage(
  db: Transaction,
  query: Sql,
  wanted: Paging,
): Promise<{ ids: string[]; total: number } | undefined> {
  const spool = current.getStore();
  if (!spool) return undefined;
  const file = spool.file ?? (await fill(db, spool, query));
  const page = Buffer.alloc(wanted.size * ID_LENGTH);
  const { bytesRead } = await file.read(page, 0, page.length, offsetOf(wanted) * ID_LENGTH);
  const ids = Array.from({ length: bytesRead / ID_LENGTH }, (_, index) =>
    page.toString('latin1', index * ID_LENGTH, (index + 1) * ID_LENGTH),
  );
  return { ids, total: (await file.stat()).size / ID_LENGTH };
}
