import { lineageOf } from '@foreshore/shared/values/names';
import type { Answer } from 'dns-packet';

const TTL = 60;
const MAX_ALIASES = 8;

/** A function is asked on every query, for answers that change. */
type Contents = string | string[] | ((name: string) => string | string[]);

/** Contents are written as in a zone file. `MX` may leave out the preference. */
export type Records = Partial<
  Record<'A' | 'AAAA' | 'CNAME' | 'MX' | 'NS' | 'TXT' | 'PTR' | 'SRV' | 'CAA' | 'SOA', Contents>
>;

export type DnsFault = 'SERVFAIL' | 'REFUSED' | 'silence';

export interface Resolution {
  code: 'NOERROR' | 'NXDOMAIN' | DnsFault;
  answers: Answer[];
}

function toAnswer(name: string, type: keyof Records, content: string): Answer {
  const fields = content.split(' ');
  const [first = '', second = ''] = fields;
  const last = fields.at(-1) ?? '';
  const record = { name, ttl: TTL };
  switch (type) {
    case 'MX':
      return { ...record, type, data: { preference: fields.length > 1 ? Number(first) : 10, exchange: last } };
    case 'TXT':
      return { ...record, type, data: content.match(/[^]{1,200}/g) ?? [''] };
    case 'SRV':
      return {
        ...record,
        type,
        data: { priority: Number(first), weight: Number(second), port: Number(fields[2]), target: last },
      };
    case 'CAA':
      return {
        ...record,
        type,
        data: { flags: Number(first), tag: second as 'issue', value: last.replaceAll('"', '') },
      };
    case 'SOA':
      return { ...record, type, data: { mname: first, rname: second, serial: 1 } };
    default:
      return { ...record, type, data: content };
  }
}

/** Every name of the practice network, answered the way a recursive resolver would. */
export class Zone {
  readonly #names = new Map<string, Records>();
  /** How many names lie at or below each name. A name with only descendants exists, and has no records. */
  readonly #occupied = new Map<string, number>();
  readonly #faults = new Map<string, DnsFault>();

  set(name: string, records: Records): void {
    if (!this.#names.has(name)) this.#count(name, 1);
    this.#names.set(name, { ...this.#names.get(name), ...records });
  }

  remove(name: string): void {
    if (this.#names.delete(name)) this.#count(name, -1);
  }

  /** Breaks the answers for a name, or for one of its record types. No fault mends them. */
  fail(name: string, fault: DnsFault | undefined, type = '*'): void {
    if (fault) this.#faults.set(`${name} ${type}`, fault);
    else this.#faults.delete(`${name} ${type}`);
  }

  resolve(asked: string, type: string): Resolution {
    const answers: Answer[] = [];
    let name = asked.toLowerCase();
    for (let hop = 0; hop < MAX_ALIASES; hop++) {
      const fault = this.#faults.get(`${name} ${type}`) ?? this.#faults.get(`${name} *`);
      if (fault) return { code: fault, answers: [] };
      const records = this.#recordsOf(name);
      if (!records) return { code: 'NXDOMAIN', answers };

      const [alias] = type === 'CNAME' ? [] : this.#answers(name, records, 'CNAME');
      if (alias?.type !== 'CNAME') {
        return { code: 'NOERROR', answers: [...answers, ...this.#answers(name, records, type as keyof Records)] };
      }
      answers.push(alias);
      name = alias.data;
    }
    return { code: 'SERVFAIL', answers: [] };
  }

  /** Every record at or below a name, as a zone transfer would give them. */
  recordsUnder(apex: string): Answer[] {
    return [...this.#names]
      .filter(([name]) => lineageOf(name).includes(apex))
      .flatMap(([name, records]) =>
        Object.keys(records).flatMap((type) => this.#answers(name, records, type as keyof Records)),
      );
  }

  #answers(name: string, records: Records, type: keyof Records): Answer[] {
    const contents = records[type] ?? [];
    return [typeof contents === 'function' ? contents(name) : contents]
      .flat()
      .map((content) => toAnswer(name, type, content));
  }

  #recordsOf(name: string): Records | undefined {
    const closest = lineageOf(name).find((ancestor) => this.#occupied.get(ancestor));
    return closest === name ? (this.#names.get(name) ?? {}) : this.#names.get(`*.${closest}`);
  }

  #count(name: string, change: number): void {
    for (const ancestor of lineageOf(name)) this.#occupied.set(ancestor, (this.#occupied.get(ancestor) ?? 0) + change);
  }
}
