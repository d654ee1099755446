import { expect, test } from 'vitest';
import { isOutlived } from './rules.ts';

test.for([
  ['every version, long before the release', [{}], '2022-11-02', true],
  ['every version, shortly before the release', [{}], '2009-06-10', false],
  ['every version, of a release with no date', [{}], undefined, false],
  ['a range', [{}, { below: '7' }], '2022-11-02', false],
])('a CVE of 2007 for %s', ([, ranges, releasedOn, expected]) => {
  expect(isOutlived('CVE-2007-0001', [{ source: 'nvd', ranges }], releasedOn)).toBe(expected);
});
