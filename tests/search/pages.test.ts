import { readFileSync } from 'node:fs';
import { valuesOf } from '../inventory/scene.ts';
import { expect, test } from '../support/fixtures.ts';

const MIGRATION = new URL('../../prisma/migrations/20261230065002_search/migration.sql', import.meta.url);

test('a scan makes pages and certificates searchable, and the upgrade does the same for earlier scans', async ({
  lab,
  product,
  tenant,
}) => {
  const body =
    '<html><!-- <title>Old</title> --><title>\n R&amp;D  portal</title><form><input name=p TYPE="Password"></form>';
  lab.host(['acme.example']).https({ headers: { 'X-Team': 'Blue' }, pages: { '/': body } });
  await tenant.scan();
  const found = async (query) => valuesOf(await tenant.list(`/search?query=${encodeURIComponent(query)}`));

  const query = 'title:="r&d portal" login:true http_status:200 header:x-team:blue cert_subject:acme.example';
  expect(await found(query)).toEqual([expect.stringMatching(/:443$/), 'acme.example']);

  const stored = async () => [
    await product.db.webPage.findMany({ where: { task: { probe: 'home-page' } }, omit: { headers: true } }),
    await product.db.certificate.findMany(),
  ];
  const scanned = await stored();
  await product.stopWorker();
  await product.db.$executeRaw`TRUNCATE web_pages, certificates`;
  for (const [statement] of readFileSync(MIGRATION, 'utf8').matchAll(/^INSERT INTO .*?;$/gms))
    await product.db.$executeRawUnsafe(statement);
  expect(await stored()).toEqual(scanned);
  expect(await found(query)).toHaveLength(2);
});
