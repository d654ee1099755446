import { test as base, expect } from '../support/fixtures.ts';
import { approve, NO_PROBES, valuesOf } from './scene.ts';

const test = base.extend({ options: NO_PROBES });

test('an import previews, adds what is sound and new, and refuses what is beyond its limits', async ({
  lab,
  product,
  tenant,
}) => {
  async function upload(body, query = '', headers = {}) {
    const response = await fetch(`${product.url}/api/assets/import?${query}`, {
      method: 'POST',
      body,
      headers: { Authorization: `Bearer ${tenant.account.api_key}`, ...headers },
    });
    return { status: response.status, ...(await response.json()) };
  }
  const file = Buffer.from('Domain\nACME.example\nshop.example\nhttps://shop.example/\n192.0.2.7/24\ngithub.io\n');

  const preview = await upload(file, 'dryRun=true');
  expect(preview.data.counts).toEqual({ new: 2, existing: 1, duplicate: 1, refused: 1 });
  expect(preview.data.rows[3]).toMatchObject({ row: 5, reason: '192.0.2.7/24 was read as 192.0.2.0/24.' });
  expect(await tenant.assets()).toHaveLength(1);

  const { data } = await upload(file, '', { 'Content-Type': 'application/json' });
  expect(data.counts).toEqual(preview.data.counts);
  expect(await tenant.get(`/assets/${data.rows[1].assetId}`)).toMatchObject({ rootVerificationStatus: 'pending' });
  expect(valuesOf(await tenant.assets('isRoot=true'))).toEqual(['192.0.2.0/24', 'acme.example', 'shop.example']);
  expect((await upload(file)).data.counts).toMatchObject({ new: 0, existing: 3 });
  expect([lab.dialled, lab.questions]).toEqual([[], []]);

  const many = await upload(Array.from({ length: 1000 }, (_, index) => `brand-${index}.example`).join('\n'));
  const ids = many.data.rows.map(({ assetId }) => assetId);
  await product.stopWorker();
  expect(await approve(tenant, ids)).toEqual({ changed: 1000 });
  expect(await product.db.scan.count()).toBe(1000);

  const form = new FormData();
  form.set('file', new Blob([file]));
  const refusals = [
    [await upload(Buffer.alloc(5 * 1024 * 1024 + 1, 'a')), 413, '5 MB'],
    [await upload(Array.from({ length: 9000 }, (_, index) => `b${index}.example`).join('\n')), 409, '10,000'],
    [await upload(form), 415, 'not a form'],
    [await upload(undefined), 422, 'empty'],
    [await upload(file, 'dry=true'), 422, 'dry'],
    [await upload(file, '', { Authorization: '' }), 401, 'Log in'],
  ];
  for (const [reply, status, cause] of refusals)
    expect(reply).toMatchObject({ status, error: { message: expect.stringContaining(cause) } });

  const { paths } = (await tenant.send('GET', '/openapi.json')).body;
  expect(paths['/assets/import'].post.requestBody).toMatchObject({ description: expect.stringContaining('5 MB') });
});
