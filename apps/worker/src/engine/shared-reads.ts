import type { Database, TenantDb } from '@foreshore/db';

/** A transaction's reads run one after another, so a longer one would keep its first reader waiting. */
const MAX_READS = 8;

type Work<T> = (db: TenantDb) => Promise<T>;

export type Read = <T>(work: Work<T>) => Promise<T>;

/**
 * Reads that are asked for together, as by the tasks of one claim, share a transaction, since opening and closing one
 * costs more than most reads. If any fails, each is made again alone, so that it fails only its own task.
 */
export function sharingReads(database: Database, tenantId: string): Read {
  let open: { reads: Work<unknown>[]; results: Promise<unknown[]> } | undefined;

  async function readTogether(reads: Work<unknown>[]): Promise<unknown[]> {
    await Promise.resolve();
    if (open?.reads === reads) open = undefined;
    return database.inTenant(tenantId, async (db) => {
      const results: unknown[] = [];
      for (const read of reads) results.push(await read(db));
      return results;
    });
  }

  return <T>(work: Work<T>) => {
    if (!open || open.reads.length === MAX_READS) {
      const reads: Work<unknown>[] = [];
      open = { reads, results: readTogether(reads) };
    }
    const place = open.reads.push(work) - 1;
    return open.results.then(
      (results) => results[place] as T,
      () => database.inTenant(tenantId, work),
    );
  };
}
