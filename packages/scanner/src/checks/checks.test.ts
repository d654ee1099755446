import { CHECK_GROUPS, capturedRequest } from '@foreshore/shared/schemas/issues';
import { storableJson } from '@foreshore/shared/text';
import { isUnder } from '@foreshore/shared/values/names';
import { expect, test } from 'vitest';
import { SAMPLE_TIME } from '../check.ts';
import { probes } from '../probes/index.ts';
import { cloudAccount, whois } from '../probes/on-server.ts';
import { checks } from './index.ts';
import { SAMPLE_ORIGIN } from './sample-reply.ts';

const SUBJECT = {
  asset: { id: 'sample', type: 'domain', value: 'www.example.com', isRoot: false, access: 'full' },
  target: '192.0.2.1:443',
  address: '192.0.2.1',
  port: 443,
  isTls: true,
  service: 'http',
  host: 'www.example.com',
  origin: SAMPLE_ORIGIN,
};

const judge = (check, { seen, subject }) =>
  check.judge(
    storableJson(seen),
    { ...SUBJECT, ...subject },
    { root: { type: 'domain', value: 'example.com' }, owns: (name) => isUnder(name, 'example.com'), now: SAMPLE_TIME },
  );

test('no two checks share an id or a name', () => {
  for (const field of ['id', 'name']) {
    const values = checks.map((check) => check[field]);
    expect(values.filter((value, index) => values.indexOf(value) !== index)).toEqual([]);
  }
});

test('a page is only part of a tool that has a check', () => {
  const tools = checks.flatMap(({ partOf = [] }) => partOf);
  expect(tools).toContain('etcd-no-auth');
  expect(tools.filter((tool) => !checks.some(({ id }) => id === tool))).toEqual([]);
});

test.for(checks)('$id is described in full, and reads a probe that runs', (check) => {
  expect(check.id).toMatch(/^[a-z0-9]+(-[a-z0-9]+)*$/);
  expect(check.name).toMatch(/^\S.{5,90}[^.]$/);
  expect(Object.keys(CHECK_GROUPS)).toContain(check.group);
  expect(check.score).toBeGreaterThanOrEqual(0);
  expect(check.score).toBeLessThanOrEqual(10);
  expect(check.cwe).toBeGreaterThan(0);
  expect(check.summary).toMatch(/^\S.{20,}\.$/s);
  expect(check.solution).toMatch(/^\S.{20,}\.$/s);
  expect(check.references).not.toEqual([]);
  expect(check.references.filter((url) => !/^https:\/\/\S+$/.test(url))).toEqual([]);
  expect([...probes, whois, cloudAccount].map(({ id }) => id)).toContain(check.reads.id);
});

test.for(checks)('$id matches its hits and not its misses', (check) => {
  const { hit, miss } = check.samples;
  expect(hit).not.toEqual([]);
  expect(miss).not.toEqual([]);

  for (const [index, sample] of hit.entries()) {
    const verdict = judge(check, sample);
    expect(verdict, `hit ${index}`).toContainEqual(expect.objectContaining({ evidence: expect.stringMatching(/\S/) }));
    for (const request of verdict.flatMap(({ requests = [] }) => requests)) capturedRequest.parse(request);
  }
  for (const [index, sample] of miss.entries())
    expect(judge(check, sample), `miss ${index}`).toBeOneOf([[], { supersededBecause: expect.any(String) }]);
});

test('a weak key exchange counts for less between mail servers', () => {
  const check = checks.find(({ id }) => id === 'tls-weak-diffie-hellman');
  const scoreOn = (port) => judge(check, { seen: { ...check.samples.hit[0].seen, port, isStartTls: true } })[0].score;
  expect([scoreOn(25), scoreOn(587)]).toEqual([2, undefined]);
});
