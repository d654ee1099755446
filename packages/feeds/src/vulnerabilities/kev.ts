import { rowsOf } from '@foreshore/db';
import { storableJson } from '@foreshore/shared/text';
import { z } from 'zod';
import { defineFeed } from '../framework/feed.ts';

const catalogue = z.object({
  vulnerabilities: z
    .array(
      z.object({
        cveID: z.string().trim(),
        vendorProject: z.string().trim().default(''),
        product: z.string().trim().default(''),
        vulnerabilityName: z.string().trim(),
        dateAdded: z.iso.date(),
        dueDate: z.string(),
        requiredAction: z.string(),
      }),
    )
    .min(1),
});

export const kev = defineFeed({
  name: 'kev',
  title: 'CISA Known Exploited Vulnerabilities',
  website: 'https://www.cisa.gov/known-exploited-vulnerabilities-catalog',
  affectsMatching: true,

  fetch: async ({ download }) =>
    (await download('https://www.cisa.gov/sites/default/files/feeds/known_exploited_vulnerabilities.json')).json(
      catalogue,
    ),

  async store(db, { vulnerabilities }) {
    const stored = await db.kevEntry.findMany({ select: { cveId: true, isNew: true } });
    const wasNew = new Map(stored.map(({ cveId, isNew }) => [cveId, isNew]));
    const rows = storableJson(vulnerabilities).map(
      ({ cveID, vendorProject, product, vulnerabilityName, dateAdded, dueDate, requiredAction }) => ({
        id: cveID,
        vendor: vendorProject,
        product,
        isNew: wasNew.get(cveID) ?? stored.length > 0,
        entry: { vulnerability: vulnerabilityName, added: dateAdded, action: { due: dueDate, name: requiredAction } },
      }),
    );
    await db.kevEntry.deleteMany();
    await db.$executeRaw`
      INSERT INTO kev_entries (cve_id, vendor, product, is_new, entry)
      SELECT * FROM ${rowsOf(rows, { id: 'text', vendor: 'text', product: 'text', isNew: 'bool', entry: 'jsonb' })}
      ON CONFLICT DO NOTHING`;
  },
});
