import { expect, test } from 'vitest';
import { backportsIn } from './backports.ts';
import { APK, RPM } from './packaging.ts';

const fix = (cveId, release, fixed, more = {}) => ({
  cveId,
  release,
  fixed,
  package: 'server',
  newest: null,
  isHarmless: false,
  isAdvisory: false,
  ...more,
});

const { of: backportsFor } = backportsIn([
  fix('backported', '12', '1:9.2-2+deb12u3'),
  fix('backported', '13', '1:9.7-7'),
  fix('older', '11', '1:8.4-5+deb11u2'),
  fix('older', '12', '1:9.2-2+deb12u1'),
  fix('older', '10', '1:7.9-10+deb10u3', { isAdvisory: true }),
  fix('before the release', '11', '1:7.9-6'),
  fix('before the release', '12', '1:7.9-6'),
  fix('CVE-2030-1', '13', '1:9.7-8'),
  fix('unfixed', '12', null),
  fix('harmless', '12', null, { isHarmless: true }),
]);

test.for([
  ['backported', '9.2', '2+deb12u2', 'version 1:9.2-2+deb12u3'],
  ['backported', '9.2', '2', 'version 1:9.2-2+deb12u3'],
  ['backported', '9.2', '2+deb12u3', undefined],
  ['backported', '9.2', '2+deb12u10', undefined],
  ['backported', '9.2', undefined, 'possible 1:9.2-2+deb12u3'],
  ['backported', '8.4', '5+deb11u1', undefined],
  ['backported', '7.9', '10+deb10u2', 'possible 9.8'],
  ['older', '7.9', '10+deb10u2', 'version 1:7.9-10+deb10u3'],
  ['older', '7.9', '10+deb10u3', undefined],
  ['older', '8.9', '1', 'possible 9.8'],
  ['before the release', '7.9', '10+deb10u2', undefined],
  ['before the release', '9.2', undefined, undefined],
  ['unfixed', '9.2', '2+deb12u10', 'version null'],
  ['harmless', '9.2', '2+deb12u10', undefined],
  ['CVE-2030-1', '8.4', '5+deb11u1', 'possible 9.8'],
  ['unheard of', '9.2', '2+deb12u10', 'possible 9.8'],
])('a CVE that is "%s", in %s revision %s: %s', ([cveId, version, revision, expected]) => {
  const revised = backportsFor({ distribution: 'Debian', version, revision }).revise(cveId, {
    confidence: 'version',
    fixedIn: '9.8',
    reason: '',
  });
  expect(revised && `${revised.confidence} ${revised.fixedIn}`).toBe(expected);
});

const UPSTREAM = { confidence: 'version', fixedIn: null, reason: '' } as const;

test('a stray row for a release that has ended hides no CVE', () => {
  const records = [1, 2, 3, 4, 5, 6].map((number) => fix(`CVE-2024-${number}`, '12', '9.2-2+deb12u1'));
  const stray = fix('CVE-2024-1', '10', '7.9-10+deb10u1');
  const judged = (fixes, isSupported?) =>
    backportsIn(fixes, undefined, isSupported)
      .of({ distribution: 'Debian', version: '7.9', revision: '10+deb10u2' })
      .revise('CVE-2024-2', UPSTREAM)?.confidence;
  expect(judged([...records, stray])).toBe('possible');
  expect(judged([...records.slice(0, 2), stray], (release) => release !== '10')).toBe('possible');
});

test.for([
  [RPM, '1:1.20.1-14.el9_2.1', '1.20.1', undefined, 'possible'],
  [RPM, '1:1.20.1-14.el9_2.1', '1.20.1', '9.el9', 'version'],
  [RPM, '1:1.20.1-14.el9_2.1', '1.20.1', '14.el9_2.10', undefined],
  [RPM, '8.7p1-38.el9_4.1', '8.7', undefined, 'possible'],
  [RPM, '8.0.30-1.el9_2', '8.0.30', undefined, undefined],
  [RPM, '1:1.20.1-1.module+el8.5.0+13723+ab304644', '1.20.1', undefined, undefined],
  [RPM, '1:1.20.1-1.module_el8.5.0+2611+ab304644.alma', '1.20.1', undefined, undefined],
  [RPM, '1:1.20.1-1.module_el8.8.0+3624+abf02be4.1.alma.1', '1.20.1', undefined, 'possible'],
  [RPM, '1:9.0.87-1.el9_4.1', '9.0.87', undefined, 'possible'],
  [APK, '1.24.0-r7', '1.24.0', undefined, 'possible'],
  [APK, '9.7_p1-r0', '9.7', undefined, undefined],
] as const)('%#: the fixes of RPM and Alpine packages', ([packaging, fixed, version, revision, expected]) => {
  const { of } = backportsIn([fix('CVE-2024-1', '9', fixed, { isAdvisory: true })], packaging);
  const revised = of({ distribution: 'Other', version, revision }).revise('CVE-2024-1', UPSTREAM);
  expect([revised?.confidence, revised?.fixedIn]).toEqual([expected, expected && fixed]);
});

test('Alpine ships only what a release itself has patched, and Red Hat retires a stream that it no longer fixes', () => {
  const ofAlpine = (...rows) =>
    backportsIn(
      rows.map(([release, fixed]) => fix('CVE-2024-1', release, fixed)),
      APK,
    ).shipments.map(({ release }) => release);
  expect(ofAlpine(['3.20', '2.1.4-r0'], ['3.21', '2.1.4-r0'])).toEqual([]);
  expect(ofAlpine(['3.19', '2022.83-r4'], ['3.20', '2022.83-r4'])).toEqual(['3.19']);

  const streams = [
    fix('CVE-2021-23017', '8', '1:1.18.0-3.module+el8.4.0+11152+f736ed63.1'),
    fix('CVE-2023-44487', '8', '1:1.22.1-1.module+el8.8.0+20355+6d9c8a63.1'),
  ];
  expect(backportsIn(streams, RPM).shipments).toMatchObject([
    { version: '1.18.0', isRetired: true },
    { version: '1.22.1', isRetired: false },
  ]);
});

test("a distribution's own word finds what a build lacks", () => {
  const lacking = (revision) => [
    ...backportsFor({ distribution: 'Debian', version: '9.2', revision }).unpatched().keys(),
  ];
  expect([lacking('2+deb12u2'), lacking('2+deb12u3'), lacking(undefined)]).toEqual([['backported'], [], []]);
});
