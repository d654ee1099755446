import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gradeOf } from './grade.ts';

const issue = fc.record({
  score: fc.integer({ min: 0, max: 100 }).map((tenths) => tenths / 10),
  isKev: fc.nat(7).map((luck) => luck === 0),
  isUnconfirmed: fc.boolean(),
  count: fc.constant(1),
});
const host = fc.record({
  state: fc.constantFrom('checked', 'checked', 'checked', 'partly', 'unchecked'),
  issues: fc.array(issue, { maxLength: 2 }),
});
const estate = fc.record({
  hosts: fc.array(host, { minLength: 1 }),
  retiredHosts: fc.nat(3),
  staleRoots: fc.nat(5).map((luck) => Number(luck === 0)),
});

const graded = ({ hosts, ...rest }) =>
  gradeOf({
    ...rest,
    accepted: 0,
    open: hosts.flatMap(({ issues }) => issues),
    hosts: {
      total: hosts.length,
      checked: hosts.filter(({ state }) => state === 'checked').length,
      partlyChecked: hosts.filter(({ state }) => state === 'partly').length,
    },
  });

test('no fix worsens the grade, whether it closes an issue or takes its host away', () => {
  fc.assert(
    fc.property(estate, fc.nat(), fc.boolean(), (before, choice, retires) => {
      const fixed = before.hosts[choice % before.hosts.length];
      const others = before.hosts.filter((one) => one !== fixed);
      const after = retires
        ? { ...before, hosts: others, retiredHosts: before.retiredHosts + 1 }
        : { ...before, hosts: [...others, { ...fixed, issues: fixed.issues.slice(1) }] };
      const [was, is] = [graded(before).grade, graded(after).grade];
      // A grade is lost only when nothing that was checked is left.
      const isNothingLeft = after.hosts.every(({ state }) => state === 'unchecked');
      expect(is === null ? isNothingLeft : is <= was, `${was} became ${is}`).toBe(true);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('what was mostly not checked never gets A or B', () => {
  fc.assert(
    fc.property(estate, ({ hosts, staleRoots }) => {
      fc.pre(hosts.filter(({ state }) => state === 'checked').length <= hosts.length / 2);
      expect(['C', 'D', 'F', null]).toContain(graded({ hosts, staleRoots, retiredHosts: 0 }).grade);
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(graded({ hosts: [{ state: 'unchecked', issues: [] }], retiredHosts: 500, staleRoots: 0 }).grade).toBeNull();
});

test.each([
  ['A', { score: 3.9 }],
  ['B', { score: 4 }],
  ['C', { score: 7 }],
  ['C', { score: 9.8, isKev: true, isUnconfirmed: true }],
  ['D', { score: 9 }],
  ['F', { score: 5, isKev: true }],
])('one issue gives %s: %j', (grade, open) => {
  const hosts = [{ state: 'checked', issues: [{ ...open, count: 1 }] }];
  expect(graded({ hosts, retiredHosts: 0, staleRoots: 0 }).grade).toBe(grade);
});

test('the grade says what sets it, and what it would be without that', () => {
  const issues = [9.8, 9.1, 5].map((score) => ({ score, count: 1 }));
  expect(graded({ hosts: [{ state: 'checked', issues }], retiredHosts: 0, staleRoots: 0 }).summary).toBe(
    'The grade is D because of 2 open critical issues. With that dealt with, it would be B.',
  );
});
