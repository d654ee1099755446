import { entryNamed } from '@foreshore/scanner/technologies';
import { expect, test } from 'vitest';
import { judgeBySpans } from './spans.ts';

const nvd = (...ranges) => ({ source: 'nvd', ranges: ranges.map((one) => (one.trim ? { exactly: one } : one)) });
const fixed = (...builds) => ({ source: 'assigner', ranges: builds.map((below) => ({ below })) });
const onModel = (rule, product) => ({ ...rule, needs: [{ anyOf: [{ part: 'h', product }] }] });

const CU = '2019-cumulative_update_';
const EXCHANGE = [nvd(`${CU}9`, `${CU}14`, `${CU}15`), fixed('15.2.1544.41', '15.2.1748.46')];
const SHAREPOINT = [nvd({ release: '2019' }, { below: '16.0.19725.20434' }), fixed('16.0.10417.20175')];
const IVANTI = [nvd('9.1-r11', '9.1-r11.3', '22.7-r2.3', '22.7-r2.4', '22.7-r2.5')];
const NETSCALER = [nvd({ from: '13.1', below: '13.1-62.23' }, { from: '13.1', below: '13.1-37.262', edition: 'fips' })];
const GITLAB = [nvd({ from: '16.1.0', below: '16.1.6', edition: 'enterprise' })];
const SONICOS = [
  onModel(nvd({ below: '6.5.4.15.116n' }), 'sonicwall:tz_300'),
  onModel(nvd({ through: '7.0.1-5035' }), 'sonicwall:tz270'),
];

test.for([
  ['Microsoft Exchange Server', '15.2.858.5', EXCHANGE, 'version'],
  ['Microsoft Exchange Server', '15.2.858.15', EXCHANGE, 'possible'],
  ['Microsoft Exchange Server', '15.2.1544.36', EXCHANGE, 'version'],
  ['Microsoft Exchange Server', '15.2.1544.41', EXCHANGE, undefined],
  ['Microsoft Exchange Server', '15.2.1544.x', EXCHANGE, 'if unpatched'],
  ['Microsoft Exchange Server', '15.2.2562.17', EXCHANGE, undefined],
  ['Microsoft Exchange Server', '15.2.986.5', [fixed('15.2.1544.41', '15.1.2507.69')], 'version'],
  ['Microsoft Exchange Server', '15.2.1748.10', [fixed('15.2.1544.41', '15.2.2562.43')], undefined],
  ['Microsoft Exchange Server', '14.3.123.4', [nvd('2010-sp3')], 'possible'],
  ['Microsoft SharePoint', '16.0.10337.x', SHAREPOINT, 'version'],
  ['Microsoft SharePoint', '16.0.10417.20175', SHAREPOINT, undefined],
  ['Microsoft SharePoint', '16.0.5513.1001', SHAREPOINT, undefined],
  ['Microsoft SharePoint', '16.0.18526.x', SHAREPOINT, 'version'],
  ['Ivanti Connect Secure', '22.7.2.3597', IVANTI, 'version'],
  ['Ivanti Connect Secure', '22.7.2.3793', IVANTI, 'version'],
  ['Ivanti Connect Secure', '22.7.2.4200', IVANTI, undefined],
  ['Ivanti Connect Secure', '9.1.11.12173', IVANTI, 'if unpatched'],
  ['Ivanti Connect Secure', '9.1R11.4', IVANTI, undefined],
  ['Citrix NetScaler', '13.1-37.250', NETSCALER, 'version'],
  ['Citrix NetScaler', '13.1-37.262', NETSCALER, undefined],
  ['Citrix NetScaler', '13.1-61.23', NETSCALER, 'version'],
  ['GitLab', '16.1.4 or 16.1.5', GITLAB, 'possible'],
  ['GitLab', '16.1.5 or 16.1.6', GITLAB, 'undecided'],
  ['Ivanti EPMM', '11.10.x', [nvd({ below: '11.11.0.0' })], 'version'],
  ['Ivanti EPMM', '11.10.x', [nvd({ from: '11.10.0', below: '11.10.0.2' })], 'undecided'],
  ['Adobe ColdFusion', '2021.0.5', [nvd('2021', '2021-update5')], 'version'],
  ['Adobe ColdFusion', '2021.0.6', [nvd('2021', '2021-update5')], undefined],
  ['Palo Alto Networks PAN-OS', '10.2.7-h2', [nvd({ below: '10.2.7' }, '10.2.7', '10.2.7-h1')], undefined],
  ['Progress MOVEit Transfer', '15.0.0.33', [nvd({ from: '2023.0.0', below: '2023.0.2' })], 'version'],
  ['VMware vCenter Server', '7.0.2 build 17920168', [nvd('7.0-update2', '7.0-update2a')], 'version'],
  ['VMware vCenter Server', '7.0.2 build 17958471', [nvd('7.0-update2', '7.0-update2a')], undefined],
  ['VMware ESXi', '6.7.0 build 14320388', [nvd('6.7-670-201908001')], 'if unpatched'],
  ['QNAP QTS', '5.1.0.2348', [nvd('5.1.0.2348-build_20230325')], 'version'],
  ['Zimbra', '8.8.15.x', [nvd({ below: '9.0.0' })], 'version'],
  ['Zimbra', '8.8.15.x', [nvd('8.8.15', '8.8.15-p1')], 'if unpatched'],
  ['SAP NetWeaver', '7.50', [nvd({ release: '7.5' })], 'possible'],
  ['SonicWall SMA 100', '10.2.1.2-24sv', [onModel(nvd({ release: '10.2.1.2-24sv' }), 'sonicwall:sma_210')], 'version'],
  ['SonicWall SMA 1000', '12.2.x', [nvd({ below: '12.4.3-02854' })], 'version'],
  ['SonicWall SMA 1000', '12.4.x', [nvd({ below: '12.4.3-02854' })], 'undecided'],
  ['SonicWall SonicOS', '6.5.4.14-109n', SONICOS, 'possible'],
  ['SonicWall SonicOS', '6.5.4.15-116n', SONICOS, undefined],
  ['SonicWall SonicOS', '7.0.1-5035-R1234', SONICOS, 'possible'],
  ['SonicWall SonicOS', '7.0.1-5161', SONICOS, undefined],
])('%s %s', ([name, version, rules, expected]) => {
  const verdict = judgeBySpans(rules, entryNamed(name), { version });
  expect(verdict && (verdict.confidence ?? (verdict.ifUnpatched ? 'if unpatched' : 'undecided'))).toBe(expected);
});

test('a match names the release, and the fix of that release', () => {
  expect(judgeBySpans(EXCHANGE, entryNamed('Microsoft Exchange Server'), { version: '15.2.1544.4' })).toEqual({
    confidence: 'version',
    fixedIn: '15.2.1544.41',
    reason: "15.2.1544.4 is a build of 2019 CU14. The CVE's assigner lists versions below 15.2.1544.41 as affected.",
  });
});

test('an edition that the evidence tells decides', () => {
  const inEdition = (edition) => judgeBySpans(GITLAB, entryNamed('GitLab'), { version: '16.1.5', edition })?.confidence;
  expect([inEdition('enterprise'), inEdition('community')]).toEqual(['version', undefined]);
});
