import { createWriteStream, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { systemDb } from '@foreshore/db/system';
import { cpeName, nvdRecord } from '@foreshore/lab';
import { megabytes } from '@foreshore/shared/bytes';
import { importFeeds } from '@foreshore/worker';
import { withInstallation } from './support/installation.ts';
import { report, reportPeakMemory, timed } from './support/measure.ts';

const RECORDS = 350_000;
const YEARS = 10;
const WORDS =
  'remote attackers crafted request buffer memory allows module before version denial service via user input'.split(
    ' ',
  );

const VECTOR = {
  vectorString: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H',
  baseSeverity: 'CRITICAL',
  attackVector: 'NETWORK',
  attackComplexity: 'LOW',
  privilegesRequired: 'NONE',
  userInteraction: 'NONE',
  scope: 'UNCHANGED',
  confidentialityImpact: 'HIGH',
  integrityImpact: 'HIGH',
  availabilityImpact: 'HIGH',
};

const times = <T>(length: number, make: (index: number) => T): T[] => Array.from({ length }, (_, index) => make(index));

/** Most records name a few versions, and one in fifty lists hundreds. */
function recordOf(id: string, index: number): object {
  const text = (salt: number): string => times(50, (at) => WORDS[(index * salt + at * at) % WORDS.length]).join(' ');
  const cpeMatch = times(index % 50 === 0 ? 200 : 1 + (index % 7), (at) => ({
    vulnerable: true,
    criteria: cpeName(`a:vendor${index % 20_000}:product${(index + (at % 3)) % 100_000}:${at % 9}.${at}.${index % 30}`),
    matchCriteriaId: '00000000-0000-4000-8000-000000000000',
  }));
  const nvd = {
    descriptions: [
      { lang: 'en', value: text(3) },
      { lang: 'es', value: text(7) },
    ],
    metrics: {
      cvssMetricV31: times(2, () => ({
        source: 'nvd@nist.gov',
        type: 'Primary',
        cvssData: { version: '3.1', baseScore: 9.8, ...VECTOR },
      })),
    },
    references: times(8, (at) => ({
      url: `https://advisories.example/${at}/security/${id}`,
      source: 'cve@mitre.org',
      tags: ['Third Party Advisory'],
    })),
    configurations: [{ nodes: [{ operator: 'OR', negate: false, cpeMatch }] }],
  };
  return nvdRecord({ id, nvd }, '2026-01-01T00:00:00.000');
}

let bytes = 0;

function* fileOf(year: number): Iterable<string> {
  yield '{"format":"NVD_CVE","version":"2.0","vulnerabilities":[';
  for (let index = 0; index < RECORDS / YEARS; index++) {
    const text =
      (index > 0 ? ',' : '') + JSON.stringify(recordOf(`CVE-${year}-${10_000 + index}`, year * RECORDS + index));
    bytes += text.length;
    yield text;
  }
  yield ']}';
}

await withInstallation(async ({ runtime }) => {
  const folder = join(runtime.settings.DATA_DIR, 'feeds');
  mkdirSync(join(folder, 'nvd'), { recursive: true });
  for (const year of times(YEARS, (index) => 2015 + index)) {
    await pipeline(
      fileOf(year),
      createGzip({ level: 1 }),
      createWriteStream(join(folder, `nvd/nvdcve-2.0-${year}.json.gz`)),
    );
  }
  report('generated JSON', bytes / megabytes(1), 'MB');

  await timed(`loading ${RECORDS.toLocaleString('en')} CVE records`, () =>
    importFeeds(runtime, {
      folder,
      names: ['nvd'],
      signal: new AbortController().signal,
      report: (_, problem) => problem && console.log(problem),
    }),
  );
  report('records stored', await systemDb(runtime.database).cve.count(), '');
  reportPeakMemory();
});
