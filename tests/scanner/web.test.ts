import { expect } from 'vitest';
import { createAsker } from '../../packages/scanner/src/probes/web/ask.ts';
import { checksIn, scannerOn, siteOn, test } from './support.ts';

const LOGIN = '<html><form method="post"><input type="password"></form>';

async function pathsOf(lab, pages, known = []) {
  const host = lab.host('acme.example').http({ pages });
  const scan = scannerOn(lab);
  const { seen: earlier } = await scan('home-page', siteOn(host));
  return { host, report: await scan('site-paths', { ...siteOn(host), earlier, known }) };
}

test.for([
  ['behind a link', { '/': '<html><a href="/staff/sign-in">In</a>', '/staff/sign-in': LOGIN }, 'cleartext-login-form'],
  ['in a panel', { '/': '<html>', '/phpmyadmin/': LOGIN }, 'cleartext-login-form'],
  [
    'by Basic authentication',
    { '/': '<html>', '/login': { status: 401, headers: { 'WWW-Authenticate': 'Basic realm="a"' } } },
    'cleartext-basic-auth',
  ],
])('a login in clear text counts below the home page, %s', async ([, pages, id], { lab }) => {
  const { report } = await pathsOf(lab, pages);
  expect(report.checks[id].findings).toMatchObject([{ location: 'http://acme.example' }]);
});

test('a login that is no longer linked to is looked at again, and is clean once it redirects', async ({ lab }) => {
  const known = [{ checkId: 'cleartext-login-form', paths: ['/old'] }];
  const stateWith = async (page) =>
    (await pathsOf(lab, { '/': '<html>', '/old': page }, known)).report.checks[known[0].checkId].state;
  expect(await stateWith(LOGIN)).toBe('present');
  expect(await stateWith({ status: 503 })).toBe('unknown');
  expect(await stateWith({ status: 301, headers: { Location: 'https://acme.example/old' } })).toBe('absent');
});

test('the paths of the product that a site runs are asked before the general ones', async ({ lab }) => {
  const { host, report } = await pathsOf(lab, { '/': '<html><link href="/wp-content/a.css">' });
  const position = (part) => host.requests.findIndex(({ url }) => url.includes(part));
  expect(position('wp/v2/users')).toBeGreaterThan(0);
  expect(position('wp/v2/users')).toBeLessThan(position('/.git/HEAD'));
  expect(checksIn(report, 'unknown')).toEqual([]);
});

test('a site that is slow but answers is asked everything, until its time is up', async () => {
  // Each reply says that it took 0.7 s.
  const network = {
    http: async () => ({ status: 404, headers: {}, sentAt: new Date(Date.now() - 700).toISOString() }),
  };
  const answered = async (limits) => {
    const ask = createAsker(network, 'http://acme.example', limits);
    const replies = await Promise.all(Array.from({ length: 200 }, (_, index) => ask(`/${index}`)));
    return replies.filter(({ status }) => status).length;
  };
  expect(await answered({ timeAllowed: 180_000 })).toBe(200);
  expect(await answered({ timeAllowed: 7000 })).toBeLessThan(50);
});

test.for([
  [{}, 3.1],
  [{ 'Set-Cookie': 'sid=a' }, undefined],
  [{ 'WWW-Authenticate': 'Negotiate' }, undefined],
])('a site that allows any origin and sends %o has one issue, with the score %s', async ([headers, score], { lab }) => {
  const reflecting = ({ headers: { origin = '' } }, response) =>
    response
      .writeHead(200, { ...headers, 'Access-Control-Allow-Origin': origin, 'Access-Control-Allow-Credentials': 'true' })
      .end();
  const host = lab.host('acme.example').http({ pages: { '/': reflecting } });
  const scan = scannerOn(lab);

  const { seen: earlier } = await scan('home-page', siteOn(host));
  const report = await scan('site-behaviour', { ...siteOn(host), earlier, known: [] });

  expect(checksIn(report, 'present')).toEqual(['cors-any-origin']);
  expect(report.checks['cors-any-origin'].findings[0].score).toBe(score);
});

test('a plain site’s login, or an open service on its port, stands for the lesser faults', async ({ lab }) => {
  const pages = { '/': '<html>Welcome', '/metrics': '# TYPE jobs_total counter\n' };
  const host = lab.host('acme.example').http({ pages });
  const scan = scannerOn(lab);
  async function states(known = []) {
    const { seen: earlier } = await scan('home-page', siteOn(host));
    const { checks } = await scan('site-paths', { ...siteOn(host), earlier, known });
    return [checks['no-https-redirect'].state, checks['public-metrics'].state];
  }

  expect(await states()).toEqual(['present', 'present']);
  expect(await states([{ checkId: 'etcd-no-auth', paths: [], isOfPort: true }])).toEqual(['withdrawn', 'withdrawn']);
  pages['/login'] = LOGIN;
  expect(await states()).toEqual(['withdrawn', 'present']);
  Object.assign(pages, { '/': LOGIN, '/login': { status: 404 } });
  expect(await states()).toEqual(['withdrawn', 'present']);
});
