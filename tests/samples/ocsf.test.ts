import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toOcsf } from '@foreshore/connectors/siem';
import { expect, test } from 'vitest';

/** A checkout of github.com/ocsf/ocsf-schema, at the version that events name. */
const { OCSF_DIR } = process.env;

const read = (path) => JSON.parse(readFileSync(join(OCSF_DIR, path), 'utf8'));
const definitionsIn = (folder) =>
  readdirSync(join(OCSF_DIR, folder), { recursive: true })
    .filter((path) => path.endsWith('.json'))
    .map((path) => read(join(folder, path)));

/** Returns a function that lists how an event departs from a class of the published schema, with no profile. */
function validator() {
  const [dictionary, classes, objects] = [read('dictionary.json'), definitionsIn('events'), definitionsIn('objects')];

  function resolved(name, among) {
    const own = among.find((definition) => definition.name === name);
    const parent = own.extends ? resolved(own.extends, among) : {};
    const { $include = [], ...declared } = own.attributes ?? {};
    const included = $include.filter((path) => path.startsWith('includes/')).map((path) => read(path).attributes);
    const attributes = {};
    for (const [key, more] of [parent.attributes ?? {}, ...included, declared].flatMap(Object.entries)) {
      const before = attributes[key] ?? dictionary.attributes[key];
      attributes[key] = { ...before, ...more, enum: { ...before?.enum, ...more.enum } };
    }
    return { ...parent, ...own, attributes };
  }

  function faultsOfValue(value, { type }, path) {
    if (type === 'json_t' || type === 'object') return [];
    const scalar = dictionary.types.attributes[type];
    if (!scalar) return faultsOf(value, resolved(type, objects), path);
    const fits = {
      string_t: typeof value === 'string' && new RegExp(scalar.regex ?? '').test(value),
      integer_t: Number.isInteger(value),
      long_t: Number.isInteger(value),
      float_t: typeof value === 'number',
      boolean_t: typeof value === 'boolean',
    };
    return fits[scalar.type ?? type] ? [] : [`${path} is no ${type}`];
  }

  function faultsOf(given, { attributes, constraints }, path) {
    const faults = Object.keys(attributes)
      .filter((key) => attributes[key].requirement === 'required' && !(key in given))
      .map((key) => `${path}.${key} is missing`);
    if (constraints?.at_least_one?.every((key) => !(key in given))) faults.push(`${path} breaks its constraint`);
    for (const [key, value] of Object.entries(given)) {
      const attribute = attributes[key];
      if (!attribute || attribute['@deprecated'] || Array.isArray(value) !== Boolean(attribute.is_array)) {
        faults.push(`${path}.${key} is unknown, deprecated or of another shape`);
        continue;
      }
      faults.push(...[value].flat().flatMap((item) => faultsOfValue(item, attribute, `${path}.${key}`)));
      // The schema's compiler fills the other enums: those of the class, and an observable's types.
      const caption = attribute.enum[value]?.caption;
      if (
        /^(activity|severity|status|confidence)_id$/.test(key) &&
        value !== 99 &&
        caption !== given[attribute.sibling ?? key.replace('_id', '')]
      )
        faults.push(`${path}.${key} means ${caption}`);
    }
    return faults;
  }

  return (event, name) => {
    const definition = resolved(name, classes);
    const category = read('categories.json').attributes[definition.category]?.uid ?? 0;
    const uid = category * 1000 + (definition.uid ?? 0);
    expect(event).toMatchObject({
      category_uid: category,
      class_uid: uid,
      class_name: definition.caption,
      type_uid: uid * 100 + event.activity_id,
      metadata: { version: read('version.json').version },
    });
    return faultsOf(JSON.parse(JSON.stringify(event)), definition, 'event');
  };
}

const id = '11111111-1111-4111-8111-111111111111';
const time = '2026-01-02T03:04:05.678Z';
const url = 'https://easm.example/issues';
const sender = { tenant: { id, name: 'Acme' }, version: '1.0.0' };
const asset = { id, type: 'port', value: '203.0.113.9:443' };
const event = { id, time, url, text: 'It happened', asset, hostnames: ['www.acme.example'] };
const check = {
  id,
  alertId: 'leak',
  name: 'A leak',
  group: 'information-leakage',
  cve: null,
  cwes: [],
  epss: null,
  software: null,
  sources: ['scanner'],
  description: 'What it is.',
  solution: 'What to do.',
  references: [],
  evidence: 'Seen.',
  createdAt: time,
  lastSeenAt: time,
};
const cve = {
  ...check,
  isKev: true,
  cve: { id: 'CVE-2021-41773', url },
  cwes: [{ id: 'CWE-22', url }],
  epss: { score: 0.94, percentile: 0.99 },
  software: { name: 'Apache httpd', version: '2.4.49', fixedIn: '2.4.50' },
  references: [url],
  evidence: 'Long. '.repeat(2000),
};

test.skipIf(!OCSF_DIR)('events hold to the published OCSF schema', () => {
  const faultsOf = validator();
  const cases = [
    ['issue.opened', 'open', 'critical', 'confirmed'],
    ['issue.kev', 'open', 'high', 'version'],
    ['issue.closed', 'fixed', 'medium', 'possible'],
    ['issue.dismissed', 'fp', 'low', 'confirmed'],
    ['issue.withdrawn', 'withdrawn', 'info', 'confirmed'],
  ];
  for (const [type, status, rating, confidence] of cases) {
    for (const issue of [check, cve]) {
      const finding = toOcsf(type, { ...event, issue: { ...issue, status, rating, confidence } }, sender);
      expect(faultsOf(finding, 'vulnerability_finding')).toEqual([]);
      expect(faultsOf({ ...finding, time, extra: 1 }, 'vulnerability_finding')).toHaveLength(2);
    }
  }
  expect(faultsOf(toOcsf('asset.gone', event, sender), 'base_event')).toEqual([]);
  expect(faultsOf(toOcsf('test', { id, time, url, text: 'Test' }, sender), 'base_event')).toEqual([]);
});
