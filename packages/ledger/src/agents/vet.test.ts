import { checks, probes } from '@foreshore/scanner';
import { addressKey, exists, gone, link, metadata, nameKey } from '@foreshore/shared/scanning/facts';
import { emptyReport } from '@foreshore/shared/scanning/report';
import { expect, test } from 'vitest';
import { vetReport } from './vet.ts';

const name = nameKey('www.acme.example');
const address = addressKey('192.0.2.1');
const port = (value) => ({ type: 'port', value });
const certificate = { type: 'ssl', value: 'ab'.repeat(20) };

const common = { root: nameKey('acme.example'), address: null, site: null };
const JOBS = {
  dns: { ...common, probe: 'dns-records', asset: name },
  ports: { ...common, probe: 'common-ports', asset: address, address: address.value },
  range: { ...common, probe: 'range-addresses', asset: { type: 'cidr', value: '192.0.2.0/24' } },
  site: { ...common, probe: 'home-page', asset: name, address: address.value, site: { port: 443 } },
};
const outcomeOf = (job, more) =>
  vetReport({ ...emptyReport('observed'), ...more }, JOBS[job], { probes, checks }).outcome;

test.each([
  [
    'dns',
    link('resolvesTo', address, 'dns'),
    link('resolvesTo', address, 'dns', { from: nameKey('other.acme.example') }),
  ],
  ['dns', link('resolvesTo', address, 'dns'), link('resolvesTo', { type: 'ipv4', value: '010.0.0.1' }, 'dns')],
  ['dns', link('resolvesTo', address, 'dns'), link('resolvesTo', nameKey('other.example'), 'dns')],
  ['dns', metadata('dns', []), metadata('dns', [], nameKey('other.acme.example'))],
  ['dns', exists(true), link('contains', address, 'aws_scan')],
  ['ports', link('listensOn', port('192.0.2.1:22'), 'port_scan'), link('listensOn', port('192.0.2.2:22'), 'port_scan')],
  ['range', link('spans', address, 'cidr'), link('spans', addressKey('198.51.100.1'), 'cidr')],
  ['site', link('linksTo', name, 'web_crawling'), link('resolvesTo', address, 'dns')],
  ['site', link('presents', certificate, 'ssl'), link('certifies', name, 'ssl', { from: certificate })],
  ['site', gone('presents', certificate), gone('resolvesTo', address)],
  ['site', link('linksTo', name, 'web_crawling'), exists(false)],
])('a job for %s may tell of its own subject, and of nothing else (%#)', (job, own, stray) => {
  expect(outcomeOf(job, { facts: [own] })).toBe('observed');
  expect(outcomeOf(job, { facts: [stray] })).toBe('failed');
});

test("a report holds only its probe's checks and followers, and has the shape of a report", () => {
  const absent = { state: 'absent' };
  expect(outcomeOf('site', { checks: { 'missing-hsts': absent }, followers: ['crawl'] })).toBe('observed');
  expect(outcomeOf('dns', { checks: { 'missing-hsts': absent } })).toBe('failed');
  expect(outcomeOf('site', { checks: { 'CVE-2021-44228': absent } })).toBe('failed');
  expect(outcomeOf('dns', { followers: ['crawl'] })).toBe('failed');
  expect([outcomeOf('site', { outcome: 'closed' }), outcomeOf('dns', { outcome: 'closed' })]).toEqual([
    'closed',
    'failed',
  ]);
  expect(outcomeOf('site', { outcome: 'refused', checks: { 'missing-hsts': absent } })).toBe('failed');
  expect(outcomeOf('site', { facts: 'none' })).toBe('failed');
});

test('an observation that other jobs carry is small enough to load for each', () => {
  const deep = JSON.parse('['.repeat(100_000) + ']'.repeat(100_000));
  expect(outcomeOf('site', { seen: 'x'.repeat(1_600_000) })).toBe('observed');
  expect(outcomeOf('site', { seen: 'x'.repeat(3_000_000) })).toBe('failed');
  expect(outcomeOf('dns', { seen: 'x'.repeat(1_600_000) })).toBe('failed');
  expect(outcomeOf('dns', { seen: deep })).toBe('failed');
  expect(outcomeOf('dns', { facts: [metadata('port', { deep }, address)] })).toBe('failed');
});

test('a malformed report is read no further than its first fault', () => {
  let reads = 0;
  const faulty = {
    get kind() {
      reads++;
      return 'link';
    },
  };
  expect(outcomeOf('site', { facts: Array.from({ length: 1000 }, () => faulty) })).toBe('failed');
  expect(reads).toBeLessThan(10);
});
