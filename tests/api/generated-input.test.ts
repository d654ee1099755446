import fc from 'fast-check';
import { variantsOf } from '../../apps/api/src/http/operations.ts';
import { client } from '../support/client.ts';
import { expect, test } from '../support/fixtures.ts';
import { operations, sampleOf, send } from './support.ts';

const RUNS = 12;

const AWKWARD_TEXT = [
  '',
  ' ',
  '%',
  '_\\',
  "'; --",
  '\0',
  '\uD800',
  '../..',
  '__proto__',
  '<b>',
  '1e999',
  '-1',
  'x'.repeat(3000),
  '9'.repeat(30),
];
const junk = fc.oneof(
  fc.constantFrom(...AWKWARD_TEXT),
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(2 ** 31, 2 ** 53, -1, 0.5),
);

/** Values that mostly fit the schema, and so get past it, with their limits and some junk among them. */
function valuesFor(schema, ids, name = '') {
  const variant = variantsOf(schema).find(({ type }) => type && type !== 'null') ?? schema;
  const mostly = (...fitting) =>
    fc.oneof({ arbitrary: fc.oneof(...fitting), weight: 12 }, { arbitrary: junk, weight: 1 });
  const sample = fc.constant(sampleOf(schema, ids[0], undefined, name));
  if (variant.enum) return mostly(fc.constantFrom(...variant.enum));
  if (variant.format === 'uuid')
    return mostly(
      fc.constantFrom(...ids),
      fc.constantFrom(...ids).map((id) => id.toUpperCase()),
      fc.uuid(),
    );
  if (variant.type === 'boolean') return mostly(fc.boolean());
  if (variant.type === 'array') return mostly(fc.array(valuesFor(variant.items, ids, name), { maxLength: 3 }));
  if (variant.type === 'string')
    return mostly(sample, fc.constantFrom(...AWKWARD_TEXT), fc.string({ unit: 'grapheme' }));
  if (variant.type === 'number' || variant.type === 'integer') {
    return mostly(sample, fc.constantFrom(variant.minimum ?? 0, variant.maximum ?? 1e15), fc.nat(100));
  }
  if (!variant.properties) return mostly(sample);
  const fields = Object.entries(variant.properties).map(([key, field]) => [key, valuesFor(field, ids, key)]);
  // With many optional fields, junk in one of them would hide all the others.
  return fc
    .subarray(fields, { maxLength: Math.min(fields.length, 4) })
    .chain((some) =>
      fc.record(Object.fromEntries([...fields.filter(([key]) => variant.required?.includes(key)), ...some])),
    );
}

test('no generated input to any route gets a 5xx', { timeout: 600_000 }, async ({ lab, product, tenant }) => {
  lab.host(['acme.example', 'www.acme.example']).https({ headers: { Server: 'nginx/1.20.1' } });
  const scan = await tenant.scan();
  await product.stopWorker();
  const [issue] = await tenant.issues();
  const ids = [
    scan.rootAssetId,
    scan.id,
    issue.id,
    tenant.id,
    ...(await tenant.assets('isRoot=false')).slice(0, 2).map(({ id }) => id),
  ];
  const api = client(product.url, tenant.account.auth_token);
  const faults = [];

  // What takes things away comes last, and what ends the login last of all.
  const lateness = ({ name, permission, isMutation }) =>
    Number(isMutation) + Number(permission?.action === 'delete') + 3 * Number(name === 'auth.logout');
  for (const operation of operations.toSorted((one, other) => lateness(one) - lateness(other))) {
    const hasInput = Object.keys(operation.input.properties ?? {}).length > 0;
    const inputs = fc.sample(valuesFor(operation.input, ids), hasInput ? RUNS : 1);
    for (const input of new Map(inputs.map((one) => [JSON.stringify(one), one])).values()) {
      const { status } = await send(api, operation, input);
      if (status >= 500) faults.push(`${operation.name}: ${status} for ${JSON.stringify(input).slice(0, 200)}`);
    }
    if (operation.isMutation && operation.name !== 'auth.logout' && !(await api.get('/auth/me')))
      faults.push(`${operation.name} ended the login`);
  }

  await product.startWorker();
  expect(faults).toEqual([]);
});
