import { rowsOf } from '@foreshore/db';
import type { SystemDb } from '@foreshore/db/system';
import type { Catalogue } from './catalogue.ts';

/** Describes probes in their table, from which the API reads them for coverage and retests. */
export async function publishProbes(db: SystemDb, { probes, checks }: Catalogue): Promise<void> {
  const given = rowsOf(
    probes.map(({ id, title, after, staysOnServer = false }) => ({
      id,
      title,
      staysOnServer,
      follows: after?.probe.id,
      checkIds: checks
        .filter(({ reads, alsoReads }) => reads.id === id || alsoReads?.id === id)
        .map((check) => check.id),
    })),
    { id: 'text', title: 'text', staysOnServer: 'bool', follows: 'text', checkIds: 'text[]' },
  );
  await db.$executeRaw`
    INSERT INTO probes (id, title, stays_on_server, follows, check_ids) SELECT * FROM ${given} ORDER BY id
    ON CONFLICT (id) DO UPDATE
    SET title = excluded.title, stays_on_server = excluded.stays_on_server, follows = excluded.follows, check_ids = excluded.check_ids`;
}
