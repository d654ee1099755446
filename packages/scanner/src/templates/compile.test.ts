import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assess } from '../../../core/src/inventory/templates/store.ts';
import { compileTemplate } from './compile.ts';
import { definitionOf } from './describe.ts';
import { compileExpression } from './expression.ts';
import { runTemplate } from './run.ts';
import { readTemplate, Unrunnable } from './syntax.ts';
import { partOf } from './values.ts';

const body = '{"app":{"version":"2.1"}} Café';
const reply = {
  status: 200,
  headers: { 'content-type': 'application/json', 'x-app-id': '7' },
  body,
  bytes: Buffer.from(body),
};
const OK = { type: 'status', status: [200] };

const source = (request, top = {}) =>
  JSON.stringify({
    id: 'a',
    info: { name: 'A', severity: 'low' },
    http: [{ path: ['{{BaseURL}}/a'], matchers: [OK], ...request }],
    ...top,
  });

/** Runs a template on a site that has these pages, and no others. */
async function run(text, pages = { '/a': reply }) {
  const sent = [];
  const found = await runTemplate(compileTemplate(readTemplate(text)), {
    origin: 'https://www.acme.example',
    address: '192.0.2.7',
    missingPath: '/missing',
    send(request) {
      sent.push(request);
      return Promise.resolve(pages[request.path] ?? pages['*'] ?? page('', 404));
    },
  });
  return { found, sent, paths: sent.map(({ path }) => path).filter((path) => path !== '/missing') };
}
const page = (text, status = 200) => ({ status, headers: {}, body: text, bytes: Buffer.from(text) });
const match = async (request, pages?) => (await run(source(request), pages)).found;
const word = (text, more?) => ({ type: 'word', words: [text], ...more });
const dsl = (text) => ({ type: 'dsl', dsl: [text] });

test.for([
  [true, { type: 'word', words: ['absent', 'version'] }],
  [false, { type: 'word', words: ['absent', 'version'], condition: 'and' }],
  [true, { type: 'word', words: ['absent', 'version'], condition: 'and', negative: true }],
  [true, { type: 'word', words: ['CAFÉ'], 'case-insensitive': true }],
  [true, { type: 'word', words: ['Content-Type: application/json'], part: 'header' }],
  [false, { type: 'word', words: ['a'], part: 'location', negative: true }],
  [true, { type: 'regex', regex: ['(?i)VERSION":"\\d'] }],
  [true, { type: 'size', size: [body.length + 1] }],
  [true, { type: 'binary', binary: ['C3A9'] }],
  [false, { type: 'status', status: [404] }],
  [true, { type: 'dsl', dsl: ['status_code == 200 && !contains(to_lower(body), "<html") && len(body) > 5'] }],
  [
    true,
    {
      type: 'dsl',
      dsl: ["contains_all(content_type, 'app', 'json') && (x_app_id == '8' || regex('\\d\\.\\d', body))"],
    },
  ],
  [false, { type: 'dsl', dsl: ['!contains(location, "login")'] }],
  [true, dsl('Host != ip && RDN == "acme.example" && SD == "www" && contains(host, "{{DN}}")')],
  [true, dsl('compare_versions("2.1", ">= 2.0.0", "< 2.10") && compare_versions("v3.0-rc1", "<3.0, >2")')],
  [false, dsl('compare_versions("2.1.0", "< 2.1") || compare_versions("unknown", "< 9")')],
  // The hash is the example in the documentation of Python's mmh3.
  [true, dsl('mmh3("foo") == "-156908512" && base64_py("foo") == base64("foo") + url_decode("%0a")')],
])('it is %s that %j matches', async ([expected, matcher]) => {
  const { found } = await run(source({ path: ['{{BaseURL}}'], matchers: [matcher] }), { '/': reply });
  expect(found !== undefined).toBe(expected);
});

test('matchers are joined by “or” unless told otherwise, and extractors alone can match', async () => {
  const matchers = [OK, word('absent')];
  expect((await match({ matchers })).labels).toEqual(['status 200']);
  expect(await match({ matchers, 'matchers-condition': 'and' })).toBeUndefined();
  const extractors = [
    { type: 'json', json: ['.apps[] | .version'] },
    { type: 'kval', name: 'id', kval: ['x_app_id'] },
  ];
  expect((await match({ matchers: [], extractors })).extracts).toEqual([{ name: 'id', value: '7' }]);
  const json = await match({ extractors }, { '/a': page('{"apps":[{"version":"2.1"}]}') });
  expect(json.extracts).toEqual([{ name: 'value', value: '2.1' }]);
});

test('a plain raw request is run, and so is a list of paths', async () => {
  const raw = ['GET /b?c HTTP/1.1\nHost: {{Hostname}}\nAccept: text/xml\n\n'];
  expect((await run(source({ path: [], raw }))).sent).toEqual([
    { method: 'GET', path: '/b?c', headers: { Accept: 'text/xml' } },
  ]);
  const listed = source({ path: ['{{BaseURL}}{{paths}}'], payloads: { paths: ['/b', '/a', '/c'] } });
  expect((await run(listed)).paths).toEqual(['/b', '/a']);
});

test('a match that a missing page gives too is dropped, unless the template is about missing pages', async () => {
  expect(await match({}, { '*': reply })).toBeUndefined();
  expect(await match({ path: ['{{BaseURL}}/{{randstr}}'] }, { '*': reply })).toBeDefined();
});

test('a flow goes on only while its steps match, and the whole of it must', async () => {
  const http = [
    { path: ['{{BaseURL}}'], matchers: [word('Gizmo', { internal: true })] },
    {
      path: ['{{BaseURL}}/readme.txt'],
      extractors: [{ type: 'regex', name: 'version', internal: true, group: 1, regex: ['tag: (\\S+)'] }],
      matchers: [dsl('compare_versions(version, "< 2.10")')],
    },
  ];
  const text = source({}, { id: 'CVE-2031-1000', flow: 'http(1) && http(2)', http });
  const site = (home, version) => ({ '/': page(home), '/readme.txt': page(`tag: ${version}`) });
  expect((await run(text, site('Gizmo', '2.9'))).found).toMatchObject({ path: '/readme.txt' });
  expect((await run(text, site('Gizmo', '2.10'))).found).toBeUndefined();
  expect(await run(text, site('Other', '2.9'))).toMatchObject({ found: undefined, paths: ['/'] });
});

test('a matcher can read earlier responses by number', async () => {
  const request = {
    path: ['{{BaseURL}}/a', '{{BaseURL}}/b'],
    matchers: [dsl('contains(body_1, "app") && status_code_2 == 403')],
  };
  expect(await match(request, { '/a': reply, '/b': page('', 403) })).toBeDefined();
  expect(await match(request, { '/a': reply, '/b': reply })).toBeUndefined();
});

test('a path that the site supplies is held to the same rules', async () => {
  const extractors = [{ type: 'regex', name: 'next', internal: true, regex: ['.+'] }];
  const text = source({ path: ['{{BaseURL}}', '{{BaseURL}}{{next}}'], extractors, matchers: [word('version')] });
  expect((await run(text, { '/': page('/a'), '/a': reply })).found).toBeDefined();
  for (const next of ['/shutdown', '/../a', '.elsewhere.example/'])
    expect((await run(text, { '/': page(next) })).paths).toEqual(['/']);
});

const flaw = (name, path, more?) =>
  source({ path: [`{{BaseURL}}${path}`], ...more }, { id: 'CVE-2031-1000', info: { name, severity: 'high' } });

test.for([
  ['Gizmo - Remote Code Execution', '/plugins/gizmo/readme.txt'],
  ['Gizmo - Authentication Bypass', '/api/v1/version'],
  ['Gizmo - SQL Injection', '/users/sign_in'],
  ['Gizmo - Information Disclosure', '/debug/settings?format=json'],
  ['Gizmo - Incorrect Authorization', '/rest/users/picker?query=&maxResults=5'],
  ['Gizmo - Information Disclosure', '/ajax.php?action=gizmo_debug_info'],
  ['Gizmo - IDOR', '/wp-json/wp/v2/users?search=@'],
  ['Gizmo - IDOR', '/?rest_route=/wp/v2/users&search=@'],
  ['Gizmo - Credentials Disclosure', '/login?redirect=%2F'],
  ['Gizmo - Password Disclosure', '/api/index.php/v1/config?public=true'],
])('“%s” may ask for %s, and counts as its CVE', ([name, path]) => {
  expect(assess(flaw(name, path))).toMatchObject({ definition: { id: 'CVE-2031-1000', type: 'cve' } });
  expect(assess(flaw(name, path)).reason).toBeUndefined();
});

test.for([
  ['Gizmo - Account Takeover', '/setup/newAdmin.php'],
  ['Gizmo - Authentication Bypass', '/open/api/users'],
  ['Gizmo - Authentication Bypass', '/admin.php/a.css'],
  ['Gizmo - Information Disclosure', '/device?user=YWRtaW4'],
  ['Gizmo - Information Disclosure', '/ExportSettings'],
  ['Gizmo - Information Disclosure', '/ajax.php?action=gizmo_rebuild'],
  ['Gizmo - Information Disclosure', '/ajax.php?action=list&mode=disable'],
  ['Gizmo - Information Disclosure', '/fetch.php?file=config'],
  ['Gizmo - SQL Injection', '/login?id=1'],
  ['Gizmo - IDOR', '/wp-json/wp/v2/users?_method=POST'],
  ['Gizmo - IDOR', '/wp-json/gizmo/v2/users'],
  ['Gizmo - Open Redirect', '//elsewhere.example'],
  ['Gizmo - Something New', '/maintenance/factory'],
  ['Gizmo - Overflow', '/', { headers: { Range: 'bytes=0-18446744073709551615' } }],
  ['Gizmo - Execution', '/', { headers: { 'User-Agent': '() { :; }; id' } }],
  ['Gizmo - Information Disclosure', '/status', { headers: { Connection: 'X-Real-Ip' } }],
])('“%s” may not ask for %s', ([name, path, more]) => {
  expect(assess(flaw(name, path, more)).reason).toMatch(/exploit|attack|header/);
});

test('a template that only notes a product does not count as the CVE that it lists', () => {
  const idWith = (severity) =>
    definitionOf(
      readTemplate(source({}, { info: { name: 'A', severity, classification: { 'cve-id': 'cve-2031-1000' } } })),
    ).id;
  expect([idWith('high'), idWith('info')]).toEqual(['CVE-2031-1000', 'template-a']);
});

test.for([
  [{ method: 'DELETE' }, 'DELETE'],
  [{ path: [], raw: ['PUT /a HTTP/1.1\nHost: {{Hostname}}'] }, 'PUT'],
  [{ body: 'a=1' }, 'body'],
  [{ payloads: { a: ['b'] } }, 'payloads'],
  [{ path: ['https://elsewhere.example/'] }, 'outside the site'],
  [{ path: ['{{BaseURL}}@elsewhere.example/'] }, 'outside the site'],
  [{ path: ['{{BaseURL}}:8080/'] }, 'outside the site'],
  [{ path: ['{{BaseURL}}/%252e%252e/a'] }, 'attack'],
  [{ path: ['{{BaseURL}}/?q=<b>'] }, 'attack'],
  [{ path: ['{{BaseURL}}/?u={{interactsh-url}}'] }, 'interactsh'],
  [{ path: ['{{BaseURL}}/login?password=a'] }, 'login'],
  [{ path: ['{{BaseURL}}/actuator/restart'] }, 'change something'],
  [{ path: Array(51).fill('{{BaseURL}}') }, 'limit is 50'],
  [{ path: ['{{BaseURL}}/?a={{b}}'], payloads: { b: ['c'] } }, 'payloads'],
  [{ path: ['{{BaseURL}}/{{url_encode("<b>")}}'] }, 'attack'],
  [{ path: ['{{BaseURL}}/admin;/a'] }, 'attack'],
  [{ path: ['{{BaseURL}}/?next=https://elsewhere.example'] }, 'attack'],
  [{ matchers: [dsl('Unheard != ip')] }, 'never has a value'],
  [{ matchers: [dsl('contains(body_2, "a")')] }, 'never has a value'],
  [{ matchers: [dsl('a == "b"')], extractors: [{ type: 'xpath', name: 'a' }] }, 'never has a value'],
  [{ matchers: [word('a', { internal: true })] }, 'can report'],
  [{ headers: { Authorization: 'Basic a' } }, 'Authorization'],
  [{ headers: { Host: 'elsewhere.example' } }, 'Host'],
  [{ matchers: [{ type: 'xpath' }] }, 'xpath'],
  [{ matchers: [{ type: 'regex', regex: ['(?<=a)b'] }] }, 'pattern'],
  [{ matchers: [{ type: 'dsl', dsl: ['duration > 5'] }] }, 'duration'],
  [{ matchers: [{ type: 'dsl', dsl: ['body.constructor("a")'] }] }, 'not supported'],
  [{ matchers: [] }, 'no matcher'],
])('%j is refused', ([request, reason]) => {
  expect(assess(source(request)).reason).toContain(reason);
});

test('other protocols, scripts and intrusive tags are refused', () => {
  expect(assess(source({}, { code: [] })).reason).toContain('code');
  expect(assess(source({}, { flow: 'for (;;) { http(1) }' })).reason).toContain('flow');
  expect(assess(source({}, { info: { name: 'A', tags: 'misconfig,intrusive' } })).reason).toContain('intrusive');
});

test('any text or document gets a reason, and any expression a value or a reason', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json()), (text) => {
      expect(assess(text).reason).toMatch(/^It /);
    }),
  );
  const pieces = fc.constantFrom(
    'body',
    'len(',
    'regex(',
    'contains(',
    ')',
    ',',
    '"a"',
    '1',
    '!',
    '&&',
    '==',
    '.',
    '[',
    '__proto__',
  );
  const outcomeOf = (text) => {
    try {
      return typeof compileExpression(text, () => {})((name) => partOf(reply, name));
    } catch (error) {
      return error instanceof Unrunnable ? 'refused' : error;
    }
  };
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 8 }), (parts) => {
      expect(['refused', 'string', 'number', 'boolean', 'object', 'undefined']).toContain(outcomeOf(parts.join(' ')));
    }),
  );
});
