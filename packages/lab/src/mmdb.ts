import { numberOf } from '@foreshore/shared/values/address-numbers';
import { familyOf } from '@foreshore/shared/values/addresses';

export type MmdbValue = string | number | MmdbValue[] | { [key: string]: MmdbValue };

const TYPES = { text: 2, double: 3, uint32: 6, map: 7, array: 11 };
const METADATA_MARKER = Buffer.from('\xab\xcd\xefMaxMind.com', 'latin1');
const SEPARATOR_BYTES = 16;
const RECORD_BYTES = 3;

function control(type: number, size: number): Buffer {
  if (size > 284) throw new Error('A value of the database is longer than 284');
  const first = ((type > 7 ? 0 : type) << 5) | Math.min(size, 29);
  return Buffer.from([first, ...(type > 7 ? [type - 7] : []), ...(size >= 29 ? [size - 29] : [])]);
}

function encode(value: MmdbValue): Buffer {
  if (typeof value === 'string')
    return Buffer.concat([control(TYPES.text, Buffer.byteLength(value)), Buffer.from(value)]);
  if (Array.isArray(value)) return Buffer.concat([control(TYPES.array, value.length), ...value.map(encode)]);
  if (typeof value === 'object')
    return Buffer.concat([control(TYPES.map, Object.keys(value).length), ...Object.entries(value).flat().map(encode)]);
  const isWhole = value >>> 0 === value;
  const bytes = Buffer.alloc(isWhole ? 4 : 8);
  if (isWhole) bytes.writeUInt32BE(value);
  else bytes.writeDoubleBE(value);
  return Buffer.concat([control(isWhole ? TYPES.uint32 : TYPES.double, bytes.length), bytes]);
}

/** The bits that lead to a range. IPv4 lies under ::/96. */
function pathTo(range: string): number[] {
  const [address = '', length] = range.split('/');
  const isOld = familyOf(address) === 'ipv4';
  const number = isOld ? numberOf(address) & 0xff_ff_ff_ffn : numberOf(address);
  return Array.from({ length: Number(length) + (isOld ? 96 : 0) }, (_, bit) =>
    Number((number >> BigInt(127 - bit)) & 1n),
  );
}

/** A MaxMind DB file, with a record for each range. The ranges must not overlap. */
export function writeMmdb(databaseType: string, records: Record<string, MmdbValue>): Buffer {
  const nodes: ({ node: number } | { offset: number } | undefined)[][] = [[]];
  const data: Buffer[] = [];
  let offset = 0;
  for (const [range, record] of Object.entries(records)) {
    const path = pathTo(range);
    let branches = nodes[0] ?? [];
    for (const [depth, bit] of path.entries()) {
      const isLast = depth === path.length - 1;
      const known = branches[bit];
      if (known && (isLast || 'offset' in known)) throw new Error(`${range} overlaps another range`);
      const next = (branches[bit] = known ?? (isLast ? { offset } : { node: nodes.push([]) - 1 }));
      if ('node' in next) branches = nodes[next.node] ?? [];
    }
    const encoded = encode(record);
    data.push(encoded);
    offset += encoded.length;
  }

  const tree = Buffer.alloc(nodes.length * 2 * RECORD_BYTES + SEPARATOR_BYTES);
  for (const [index, branch] of nodes.flatMap(([zero, one]) => [zero, one]).entries()) {
    const target = branch && ('node' in branch ? branch.node : nodes.length + SEPARATOR_BYTES + branch.offset);
    tree.writeUIntBE(target ?? nodes.length, index * RECORD_BYTES, RECORD_BYTES);
  }
  const metadata = {
    binary_format_major_version: 2,
    binary_format_minor_version: 0,
    build_epoch: Math.floor(Date.now() / 1000),
    database_type: databaseType,
    description: { en: databaseType },
    ip_version: 6,
    languages: ['en'],
    node_count: nodes.length,
    record_size: RECORD_BYTES * 8,
  };
  return Buffer.concat([tree, ...data, METADATA_MARKER, encode(metadata)]);
}
