import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readCustomerSheet } from './sheet.ts';

test('the fence around a pasted table is not taken for a customer', async () => {
  const file = Buffer.from('```csv\nCustomer,Root\nContoso,contoso.example\n```\n');
  expect((await readCustomerSheet(file, {})).rows).toMatchObject([
    { line: 3, customer: 'Contoso', roots: ['contoso.example'] },
  ]);
});

const read = (...lines) => readCustomerSheet(Buffer.from(lines.join('\n')), {});

const datesIn = async (...cells) =>
  (await read('Customer;Root;Contract end', ...cells.map((cell) => `A;a.example;${cell}`))).rows.map(
    ({ details, problem }) => problem ?? details.endDate,
  );

test.each([
  '2027-03-04',
  '2027/3/4',
  '20270304',
  '2027-03-04T00:00:00Z',
  '04.03.2027',
  '4 March 2027',
  'Thursday, March 4th, 2027',
  '04-Mar-27',
  '46450',
])('the end date %s is read', async (cell) => {
  expect(await datesIn(cell)).toEqual(['2027-03-04']);
});

test('the other dates of a column say whether the day or the month is first, and nothing is guessed', async () => {
  expect(await datesIn('04/03/2027', '31/12/2027')).toEqual(['2027-03-04', '2027-12-31']);
  expect(await datesIn('04/03/27', '12/31/27')).toEqual(['2027-04-03', '2027-12-31']);
  expect(await datesIn('04/03/2027', '30 Feb 2027', 'March 2027', 'n/a')).toEqual([
    'End date: "04/03/2027" could be 2027-03-04 or 2027-04-03. Write it in that form.',
    'End date: "30 Feb 2027" is not a date. Write it as 2027-12-31.',
    'End date: "March 2027" is not a date. Write it as 2027-12-31.',
    undefined,
  ]);
});

test('contacts are read as people list them, and every column that is not used is named', async () => {
  const { rows, unusedColumns } = await read(
    'Client\tDomain\tContact name\tContact email\tCC\tSecurity contacts\tTier\tPlan',
    'A\ta.example\tAnn Lee\tANN@a.example\t\t"Ng, Bo <bo@a.example>; cy@a.example"\tGold\tOld\tstray',
  );
  expect(rows[0].details).toEqual({
    tier: 'Gold',
    contacts: [
      { name: 'Ann Lee', email: 'ann@a.example' },
      { name: 'Ng, Bo', email: 'bo@a.example' },
      { email: 'cy@a.example' },
    ],
  });
  expect(unusedColumns).toEqual(['CC', 'Plan', 'Column 9']);
});

test('any text in a detail gives a value or a problem', async () => {
  await fc.assert(
    fc.asyncProperty(fc.stringMatching(/^[\w@<>,./: -]{0,30}$/), async (cell) => {
      const { rows } = await read(
        'Customer\tRoot\tEnd date\tEmail',
        `A\ta.example\t${cell}`,
        `A\ta.example\t\t${cell}`,
      );
      for (const { details } of rows)
        expect(details.endDate ?? '2000-01-01').toMatch(/^2\d{3}-\d\d-\d\d$|^[3-9]\d{3}-/);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a note in place of an authoriser does not pass for one', async () => {
  const cells = ['Pending', 'not yet', 'No', 'Noor Ali'];
  const { rows } = await read('Customer,Root,Authorised by', ...cells.map((cell) => `A,a.example,${cell}`));
  expect(rows.map(({ problem }) => /names nobody/.test(problem))).toEqual([true, true, true, false]);
});
