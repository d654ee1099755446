import { TECH_CATEGORIES } from '@foreshore/shared/schemas/technologies';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CATALOGUE, SHOWN, spansOf, versionWaysOf } from '../catalogue/index.ts';
import { PAN_OS_RELEASES } from './pan-os-releases.ts';
import { valueIn } from './read.ts';
import { gitlabTable, netscalerTable, panOsTable } from './tables.ts';

const READINGS = CATALOGUE.flatMap((entry) => entry.readings.map((reading) => ({ entry, reading })));

test('every reading gives what its sample shows, in a spelling that its product can place', () => {
  for (const { entry, reading } of READINGS) {
    const [reply, gives] = reading.sample;
    expect.soft(valueIn(reading, reply)?.value, entry.name).toBe(gives);
    const isPlaced = !entry.numbering || Boolean(reading.table) || spansOf(gives, entry.numbering).length === 1;
    expect.soft(isPlaced, entry.name).toBe(true);
  }
});

test('no product asks for more than four paths', () => {
  const asked = ({ readings }) => new Set(readings.flatMap(({ paths }) => paths).filter((path) => path !== SHOWN));
  expect(CATALOGUE.filter((entry) => asked(entry).size > 4).map(({ name }) => name)).toEqual([]);
});

test('any reply gives a short value or none', () => {
  const piece = fc.oneof(
    fc.stringMatching(/^[\d.,]{0,50}$/),
    fc.constantFrom(...READINGS.map(({ reading }) => reading.sample[0])),
  );
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const values = READINGS.map(({ reading }) => valueIn(reading, pieces.join(''))?.value ?? '');
      expect(values.filter((value) => value.length > 40)).toEqual([]);
    }),
  );
});

test('tables are read in their publishers’ formats, and a mark that two builds share gives both', () => {
  const hashes = {
    [`abcdef1${'0'.repeat(33)}`]: { build: 'gitlab-ee', versions: ['16.10.1'] },
    [`abcdef1${'1'.repeat(33)}`]: { build: 'gitlab-ce', versions: ['16.9.0'] },
    ['a'.repeat(20)]: { build: 'gitlab-ce', versions: ['17.0.0'] },
  };
  expect(gitlabTable(hashes)).toEqual({
    abcdef1: { versions: ['16.9.0', '16.10.1'] },
    ['a'.repeat(20)]: { versions: ['17.0.0'], edition: 'community' },
  });
  const script = `CSV = """\n2024-01-01 00:00:00+00:00,1704067200,,14.1-1.1\r\n2024-01-02 00:00:00+00:00,1704153600,,unknown\n"""`;
  expect(netscalerTable(script)).toEqual({ 1_704_067_200: { versions: ['14.1-1.1'] } });
  expect(Object.keys(panOsTable('7.1.4-h2   Aug  31  2016\n')).filter((day) => day < '2024')).toEqual([
    '2016-08-31',
    '2016-09-01',
  ]);
  expect(() => panOsTable('<html>Moved</html>')).toThrow('not in the expected format');
});

test('a PAN-OS build that the table lacks is any release of the three weeks after it', () => {
  const table = panOsTable('11.1.2 Feb 23 2024\n');
  expect(table['2024-02-23'].versions).toEqual(['11.1.2']);
  expect(table['2024-05-10'].versions).toEqual(expect.arrayContaining(['11.1.3']));
  expect(table['2024-05-10'].versions).not.toContain('11.1.4');
  expect([table['2024-02-20'], table[PAN_OS_RELEASES.at(-1).day]]).toEqual([undefined, undefined]);
});

test('the list of technologies in the manual is current', async () => {
  const sections = Object.entries(TECH_CATEGORIES).flatMap(([category, title]) => {
    const rows = CATALOGUE.filter((entry) => entry.category === category)
      .toSorted((one, other) => one.name.localeCompare(other.name, 'en'))
      .map((entry) => {
        const sources = new Set(entry.readings.filter(({ table }) => table !== 'none').map(({ source }) => source));
        return `| ${entry.name} | ${versionWaysOf(entry).join(', ') || 'Not read'} | ${[...sources].join('; ')} |\n`;
      });
    const head = '| Product | Version from | Method published in |\n| --- | --- | --- |\n';
    return rows.length > 0 ? [`## ${title}\n\n${head}${rows.join('')}`] : [];
  });
  const versioned = CATALOGUE.filter((entry) => versionWaysOf(entry).length > 0).length;
  const intro = `# The core set of technologies\n\nThese ${CATALOGUE.length} are recognised with no feed, and a version can be read for ${versioned}. A path is asked for only where its\nproduct has been recognised. The page is generated from \`packages/scanner/src/technologies/catalogue\`.\n`;
  await expect([intro, ...sections].join('\n')).toMatchFileSnapshot('../../../../../docs/technology-list.md');
});
