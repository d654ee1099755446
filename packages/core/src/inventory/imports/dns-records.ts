import { invalid } from '@foreshore/shared/errors';
import { MAX_IMPORT_ROWS } from '@foreshore/shared/schemas/imports';
import { plural, truncate } from '@foreshore/shared/text';
import { canonicalName, isUnder, lineageOf, parentOf } from '@foreshore/shared/values/names';
import { readRoot } from '@foreshore/shared/values/roots';
import { tooManyRows, unreadable } from '@foreshore/tables';
import type { Entries, Entry } from './entry.ts';

/** A record of these types says that its name is a host, or a zone of its own. */
const HOST_TYPES = /^(A|AAAA|CNAME|MX|NS|SOA|HTTPS|SVCB|ALIAS|ANAME|R53_ALIAS|URL|REDIRECT)$/;
const OTHER_TYPES =
  /^(TXT|SPF|SRV|PTR|CAA|DS|CDS|C?DNSKEY|RRSIG|NSEC3?|NSEC3PARAM|TLSA|SSHFP|NAPTR|LOC|HINFO|RP|DNAME|CERT|SMIMEA|OPENPGPKEY|URI|TYPE\d+)$/;

/** Some providers write "A Record". */
export const recordTypeOf = (text: string): string => text.toUpperCase().replace(/ RECORD$/, '');

export const isRecordType = (text: string): boolean =>
  text.length < 30 && [HOST_TYPES, OTHER_TYPES].some((types) => types.test(recordTypeOf(text)));

/** The owner and the type of a record, from a zone file or a provider's export. */
export interface DnsRecord {
  sheet: string | null;
  row: number;
  /** As it is written: `@`, `www` or `www.example.com.` */
  owner: string;
  /** Undefined for a line that is no record. */
  type?: string;
  /** The zone that a relative name is in. */
  origin?: string;
}

/** Exports leave the final dot out, so a name that ends in its zone is taken to be whole. */
export function fullName({ owner, origin, row }: Pick<DnsRecord, 'owner' | 'origin' | 'row'>): string {
  // Route 53 writes a wildcard in octal.
  const name = owner.toLowerCase().replace(/^\\052/, '*');
  if (name.endsWith('.')) return name.slice(0, -1);
  if (origin) {
    if (name === '@' || name === '') return origin;
    return isUnder(canonicalName(name) ?? name, origin) ? name : `${name}.${origin}`;
  }
  if (name.includes('.')) return name;
  throw invalid(
    'zone',
    `Row ${row} has the name "${truncate(owner || '@', 60)}", and the file does not say which domain that is in. Give the domain as "zone".`,
  );
}

/** Each name of a host once. What records point to is left to DNS, since it is often someone else's. */
export function entriesOfRecords(records: DnsRecord[], notes: string[]): Entries {
  const entries = new Map<string, Entry>();
  const origins = new Set(records.map(({ origin }) => origin));
  let others = 0;
  for (const record of records) {
    const { sheet, row, owner, type, origin } = record;
    const text = truncate(owner || '@', 300);
    if (type === undefined) {
      entries.set(`${sheet} ${row}`, { sheet, row, text, reading: { problem: 'It is not a DNS record.' } });
      continue;
    }
    const name = fullName(record);
    if (!HOST_TYPES.test(type) || /(^|\.)[_*]|\.arpa$/.test(name)) others++;
    else if (!entries.has(name)) {
      const isApex =
        type === 'SOA' || (name === origin && !lineageOf(parentOf(name)).some((above) => origins.has(above)));
      entries.set(name, { sheet, row, text, reading: readRoot(name, 'domain'), needsVerifiedRoot: !isApex });
    }
  }
  if (entries.size > MAX_IMPORT_ROWS) throw tooManyRows();
  if (entries.size === 0) throw unreadable('The file has DNS records, but none that names a host.');
  const passedOver = `Passed over, since they name no host: ${plural(others, 'record')}, such as TXT, SRV or wildcards.`;
  return { entries: [...entries.values()], notes: others > 0 ? [...notes, passedOver] : notes };
}
