import { expect } from 'vitest';
import { checksIn, scannerOn, siteOn, test } from './support.ts';

const HOME = '<!doctype html><title>Welcome</title>';
const ENV = { headers: { 'Content-Type': 'text/plain' }, body: 'APP_ENV=production\nDB_PASSWORD=a\n' };
const LEAK = 'exposed-env-file';
const known = [{ checkId: LEAK, paths: ['/.env'] }];

/** As nginx does for `return 444`. */
const drop = ({ socket }) => void socket.destroy();

/** A page that is each of `first` in turn, and then `rest`. */
const inTurn = (first, rest) => (request, response) => (first.shift() ?? rest)(request, response);
const sends =
  (body, status = 200) =>
  (_, response) =>
    response.writeHead(status).end(body);

async function pathsOf(lab, pages, scheme = 'http') {
  const host = lab.host('acme.example')[scheme]({ pages: { '/': HOME, '*': drop, ...pages } });
  const site = siteOn(host, scheme === 'http' ? 80 : 443);
  const scan = scannerOn(lab);
  const { seen: earlier } = await scan('home-page', site);
  return { host, report: await scan('site-paths', { ...site, earlier, known }) };
}

test.for([
  ['http', [LEAK, 'no-https-redirect']],
  ['https', [LEAK]],
])('a site that drops unknown paths over %s is checked in full', async ([scheme, found], { lab }) => {
  const { report } = await pathsOf(lab, { '/.env': ENV }, scheme);
  expect(checksIn(report, 'present').toSorted()).toEqual(found);
  expect([report.problem, checksIn(report, 'unknown')]).toEqual([undefined, []]);
});

test('a leak is fixed once its path is dropped like any other, but not by one dropped request', async ({ lab }) => {
  expect((await pathsOf(lab, {})).report.checks[LEAK].state).toBe('absent');
  const { report } = await pathsOf(lab, { '/.env': inTurn([drop], sends(ENV.body)) });
  expect(report.checks[LEAK].state).toBe('present');
});

test('one dropped request does not close an issue that was last seen at another of its paths', async ({ lab }) => {
  const { report } = await pathsOf(lab, { '/.env.local': inTurn([drop], sends(ENV.body)) });
  expect(report.checks[LEAK].state).toBe('present');
});

test.for([
  ['begins to drop its home page too', () => ({ '/': inTurn([sends(HOME), sends(HOME), sends(HOME)], drop) })],
  ['drops its home page for a while', () => ({ '/': inTurn([sends(HOME), sends(HOME), drop, drop], sends(HOME)) })],
  ['begins to fail on its home page', () => ({ '/': inTurn([sends(HOME), sends(HOME)], sends('', 503)) })],
  ['drops only some unknown paths', () => ({ '/.env': drop, '*': inTurn([drop, drop, drop], sends('', 404)) })],
  ['drops one unknown path', () => ({ '/.env': drop, '*': inTurn([drop], sends('', 404)) })],
  ['garbles the reply', () => ({ '/.env': ({ socket }) => socket.end('APP_ENV=production\r\n\r\n') })],
])('a site that %s closes nothing, and what it serves is still found', async ([, pages], { lab }) => {
  const { report } = await pathsOf(lab, { '/.git/HEAD': 'ref: refs/heads/main', ...pages() });
  expect(report.checks).toMatchObject({
    [LEAK]: { state: 'unknown' },
    'exposed-git': { state: 'present' },
    'no-https-redirect': { state: 'present' },
  });
});

test('a site that has stopped answering is given up on at once', async ({ lab }) => {
  const { host, report } = await pathsOf(lab, { '/': inTurn([sends(HOME)], drop) });
  expect(report).toMatchObject({ outcome: 'failed', checks: {} });
  expect(host.requests.length).toBeLessThan(6);
});
