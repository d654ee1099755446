import { email } from '@foreshore/shared/schemas/accounts';
import type { Contact, CustomerImport } from '@foreshore/shared/schemas/customers';
import { MAX_RESCAN_DAYS } from '@foreshore/shared/schemas/policy';
import { truncate } from '@foreshore/shared/text';
import { type Row, wordOf } from '@foreshore/tables';
import { dateReader } from './sheet-dates.ts';

/** What a row says of its customer, besides the name and the roots. What it leaves empty is absent. */
export type Details = Omit<CustomerImport['rows'][number], 'line' | 'customer' | 'root' | 'problem' | 'contacts'> & {
  contacts?: Contact[];
};

type Field = keyof Details;
type Reading<Value> = { value: Value } | { problem: string };

/** The first that fits a heading takes it. */
export const FIELDS: Record<Field, { label: string; heading: RegExp }> = {
  tier: { label: 'Tier', heading: /^(service|support)?(tier|plan|package|level)(name)?$/ },
  externalId: {
    label: 'External id',
    heading:
      /^(id|(external|customer|client|account|crm|psa|erp|billing|salesforce)(id|no|number|ref|reference|code))$/,
  },
  authorisedBy: {
    label: 'Authorised by',
    heading: /^(scan(s|ning)?)?(authori[sz](edby|er|ation|edperson)|approvedby)$/,
  },
  contractReference: { label: 'Contract', heading: /^(contract|agreement|sow)(ref|reference|id|no|number)?$/ },
  endDate: { label: 'End date', heading: /^(contract)?(ends?|expiry|expires|expiration|(valid)?until)(date|on|at)?$/ },
  rescanDays: {
    label: 'Scan schedule',
    heading: /^(re)?scan(s|ning)?(schedule|frequency|interval|cadence|every|days)$/,
  },
  reportEvery: {
    label: 'Report schedule',
    heading: /^(report(s|ing)?(schedule|frequency|cadence|every)?|schedule)$/,
  },
  contacts: {
    label: 'Contacts',
    heading:
      /^((primary|main|security|technical|it|customer|client)?contacts?\d?(name|person)?s?)?(e?mails?(address(es)?)?)?\d?$/,
  },
};

export function fieldOf(heading: string): Field | undefined {
  const word = wordOf(heading);
  return /\D/.test(word)
    ? (Object.keys(FIELDS) as Field[]).find((field) => FIELDS[field].heading.test(word))
    : undefined;
}

export const oneLine = (cell = ''): string => cell.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim();

/** How people write that they have nothing to put in a cell. */
const isBlank = (cell: string): boolean => /^([-–—?]*|#?n\/a|null|tb[cd])$/i.test(cell);

const REPORTS_EVERY = [
  ['week', /^(every|each|oncea)?week(ly)?$/],
  ['month', /^(every|each|oncea)?month(ly)?$/],
  ['quarter', /^(every|each|oncea)?quarter(ly)?$/],
  ['never', /^(never|none|no|off)$/],
] as const;

function readReportSchedule(cell: string): Reading<string> {
  const [value] = REPORTS_EVERY.find(([, pattern]) => pattern.test(wordOf(cell))) ?? [];
  return value ? { value } : { problem: 'is not one of weekly, monthly, quarterly and never.' };
}

const RESCAN_DAYS = new Map(
  Object.entries({ daily: 1, weekly: 7, fortnightly: 14, monthly: 30, quarterly: 90, never: 0, off: 0 }),
);

function readScanSchedule(cell: string): Reading<number> {
  const value = RESCAN_DAYS.get(wordOf(cell)) ?? Number(/^(?:every )?(\d+)(?: ?days?)?$/i.exec(cell)?.[1]);
  return value <= MAX_RESCAN_DAYS
    ? { value }
    : { problem: `is not daily, weekly, monthly, never, or a number of days up to ${MAX_RESCAN_DAYS}.` };
}

const readText = (value: string): Reading<string> =>
  value.length <= 200 ? { value } : { problem: 'is longer than 200 characters.' };

/** A name in this column can start a scan, so a note that says that nobody has agreed must not pass for one. */
const readAuthoriser = (cell: string): Reading<string> =>
  /^(no|none|nobody|yes|true|false|x|unknown|pending.*|(a?waiting|not|tb[acd]) .*|tba)$/i.test(cell)
    ? { problem: 'names nobody. Give the person who allowed scanning, or leave it empty.' }
    : readText(cell);

/** Addresses as a mail program lists them: `Lee, Ann <ann@example.com>; bo@example.com`. */
function readContacts(cell: string): Reading<Contact[]> {
  const parts = cell.slice(0, 10_000).split(/([^\s<>()[\],;:|"]+@[^\s<>()[\],;:|"/]*)/);
  const tidy = (text = ''): string =>
    oneLine(text.replaceAll(/mailto:|[<>()[\];:|"/]/g, ' ')).replace(/^(,|and |& )\s*|\s*[,-]$/g, '');
  const value: Contact[] = [];
  for (let index = 1; index < parts.length; index += 2) {
    const address = email.safeParse(parts[index]).data;
    if (!address) return { problem: 'holds an email address that is not valid.' };
    value.push({ email: address, name: truncate(tidy(parts[index - 1]), 200) || undefined });
  }
  return value.length > 0 ? { value } : { problem: 'holds no email address.' };
}

interface DetailColumns {
  /** What each column that is used is read as, by its position. */
  labels: Map<number, string>;
  read(row: Row): { details: Details; problem?: string };
}

/** Finds the columns of a customer's record among those that are left. Of two for one field, the first is used. */
export function detailColumns(headings: Map<number, string>, data: Row[]): DetailColumns {
  const cellsOf = (column: number): string[] => data.map(({ cells }) => oneLine(cells[column]));
  const found = [...headings].flatMap(([column, heading]) => {
    const field = fieldOf(heading);
    return field ? { column, field } : [];
  });
  const ofContacts = found.filter(({ field }) => field === 'contacts');
  const addresses = ofContacts.filter(
    ({ column }) => /mail/i.test(headings.get(column) ?? '') || cellsOf(column).some((cell) => cell.includes('@')),
  );
  // A column of names belongs to the column of addresses that follows it.
  const namesBefore = (column: number): number | undefined =>
    ofContacts.find((other) => other.column === column - 1 && !addresses.includes(other))?.column;
  const used = [
    ...found.filter((one) => one.field !== 'contacts' && found.find(({ field }) => field === one.field) === one),
    ...addresses,
  ];

  const endDates = used.find(({ field }) => field === 'endDate');
  const readers: Partial<Record<Field, (cell: string) => Reading<unknown>>> = {
    endDate: dateReader(endDates ? cellsOf(endDates.column) : []),
    authorisedBy: readAuthoriser,
    reportEvery: readReportSchedule,
    rescanDays: readScanSchedule,
  };

  function read({ cells }: Row): ReturnType<DetailColumns['read']> {
    const details: Details = {};
    for (const { column, field } of used) {
      const cell = oneLine(cells[column]);
      if (isBlank(cell)) continue;
      const fault = (problem: string): ReturnType<DetailColumns['read']> => ({
        details,
        problem: `${FIELDS[field].label}: "${truncate(cell, 60)}" ${problem}`,
      });
      if (field === 'contacts') {
        const reading = readContacts(cell);
        if ('problem' in reading) return fault(reading.problem);
        const [only, ...others] = reading.value;
        if (only && others.length === 0)
          only.name ??= truncate(oneLine(cells[namesBefore(column) ?? -1]), 200) || undefined;
        details.contacts = [...(details.contacts ?? []), ...reading.value];
      } else {
        const reading = (readers[field] ?? readText)(cell);
        if ('problem' in reading) return fault(reading.problem);
        Object.assign(details, { [field]: reading.value });
      }
    }
    return { details };
  }

  const names = addresses.flatMap(({ column }) => namesBefore(column) ?? []);
  return {
    labels: new Map([
      ...used.map(({ column, field }) => [column, FIELDS[field].label] as const),
      ...names.map((column) => [column, "Contact's name"] as const),
    ]),
    read,
  };
}
