import { operationsOf, variantsOf } from '../../apps/api/src/http/operations.ts';
import { appRouter } from '../../apps/api/src/routers/index.ts';

export const operations = operationsOf(appRouter);

const BY_NAME = [
  [/email/i, 'someone@sample.example'],
  [/password/i, 'a long enough password'],
  [/url/i, 'https://sample.example/'],
  [/^value$/, 'sample.example'],
];

export const holdsIds = (schema) => JSON.stringify(schema).includes('"uuid"');

/** A small input that fits a schema, with `id` in every required id field and in the optional one named `only`. */
export function sampleOf(schema, id, only?, name = '') {
  const variant = variantsOf(schema).find(({ type }) => type && type !== 'null') ?? schema;
  if ('const' in variant) return variant.const;
  if (variant.enum) return variant.enum[0];
  if (variant.format === 'uuid' || name === 'id') return id;
  if (variant.format === 'date-time') return '2099-01-01T00:00:00.000Z';
  if (variant.type === 'array') return [sampleOf(variant.items, id, only, name)];
  if (variant.type === 'boolean') return true;
  if (variant.type === 'number' || variant.type === 'integer') return Math.max(1, variant.minimum ?? 1);
  if (variant.type === 'string') {
    return BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? 'sample'.padEnd(variant.minLength ?? 0, 'x');
  }
  const isWanted = ([key, field]) => variant.required?.includes(key) || (name ? holdsIds(field) : key === only);
  return Object.fromEntries(
    Object.entries(variant.properties ?? {})
      .filter(isWanted)
      .map(([key, field]) => [key, sampleOf(field, id, only, key)]),
  );
}

function pairsOf(value, name) {
  if (Array.isArray(value)) return value.flatMap((item) => pairsOf(item, name));
  if (value && typeof value === 'object')
    return Object.entries(value).flatMap(([key, inner]) => pairsOf(inner, name ? `${name}.${key}` : key));
  return [[name, String(value)]];
}

/** Calls an operation over REST, putting each part of the input where its route wants it. */
export function send(api, { method, path, hasBody, upload }, input) {
  const rest = { ...input };
  const route = path.replaceAll(/\{(\w+)\}/g, (_, name) => {
    delete rest[name];
    return encodeURIComponent((pairsOf(input?.[name], '')[0]?.[1] ?? 'none').toWellFormed());
  });
  if (hasBody && !upload) return api.send(method, route, rest);
  const { file, ...parameters } = rest;
  return api.send(method, `${route}?${new URLSearchParams(pairsOf(parameters, '')).toString()}`, file);
}

/**
 * Calls an operation with each of up to 50 inputs, in one tRPC batch, which signs in once for them all. Files go only
 * over REST. Returns each status and body.
 */
export async function sendAll(api, operation, inputs) {
  const { name, isMutation, upload, output } = operation;
  if (upload || output.contentMediaType) return Promise.all(inputs.map((input) => send(api, operation, input)));
  const route = `/../trpc/${inputs.map(() => name).join()}?batch=1`;
  const batch = Object.fromEntries(inputs.entries());
  const { body } = await (isMutation
    ? api.send('POST', route, batch)
    : api.send('GET', `${route}&input=${encodeURIComponent(JSON.stringify(batch))}`));
  return body.map(({ result, error }) => ({ status: error?.data.httpStatus ?? 200, body: result ?? error }));
}

/** Every row that a tenant has, by table. */
export async function tenantRows(product, tenantId) {
  const tables = await product.db.$queryRaw`
    SELECT relname::text AS name FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relrowsecurity ORDER BY 1`;
  const columns = tables.map(
    ({ name }) => `(
      SELECT coalesce(jsonb_agg(t ORDER BY t::text), '[]') FROM "${name}" t
      WHERE ${name === 'tenants' ? 'id' : 'tenant_id'} = $1::uuid) AS "${name}"`,
  );
  return (await product.db.$queryRawUnsafe(`SELECT ${columns.join()}`, tenantId))[0];
}
