import { numberOf } from '@foreshore/shared/values/address-numbers';

/** Packets as an exporter sends them, written from RFC 3954 and RFC 7011. */
export interface SentFlow {
  srcIp: string;
  dstIp: string;
  srcPort: number;
  dstPort: number;
  protocol: number;
  bytes: number;
  start: number;
  end: number;
}

const UPTIME = 86_400_000;

export const uint = (value: number | bigint, length: number): Buffer =>
  Buffer.from(
    BigInt.asUintN(length * 8, BigInt(value))
      .toString(16)
      .padStart(length * 2, '0'),
    'hex',
  );

export const shorts = (...values: number[]): Buffer => Buffer.concat(values.map((value) => uint(value, 2)));

const address = (text: string): Buffer => uint(numberOf(text), text.includes(':') ? 16 : 4);
const uptimeAt = (time: number, now: number): Buffer => uint(UPTIME - (now - time), 4);

export function setOf(id: number, ...parts: Buffer[]): Buffer {
  const body = Buffer.concat(parts);
  return Buffer.concat([shorts(id, body.length + 4), body]);
}

/** `now` is a whole second, in milliseconds. */
export const version5 = (flows: SentFlow[], now: number): Buffer =>
  Buffer.concat([
    shorts(5, flows.length),
    uint(UPTIME, 4),
    uint(now / 1000, 4),
    Buffer.alloc(12),
    ...flows.flatMap((flow) => [
      address(flow.srcIp),
      address(flow.dstIp),
      Buffer.alloc(12),
      uint(flow.bytes, 4),
      uptimeAt(flow.start, now),
      uptimeAt(flow.end, now),
      shorts(flow.srcPort, flow.dstPort, 0),
      uint(flow.protocol, 1),
      Buffer.alloc(9),
    ]),
  ]);

const addressFields = ([first]: SentFlow[]): number[] =>
  first?.srcIp.includes(':') ? [27, 16, 28, 16] : [8, 4, 12, 4];

const commonFields = (flow: SentFlow): Buffer[] => [
  address(flow.srcIp),
  address(flow.dstIp),
  shorts(flow.srcPort, flow.dstPort),
  uint(flow.protocol, 1),
  uint(flow.bytes, 4),
];

/** The flows are all of one family. */
export const version9 = (flows: SentFlow[], now: number, { hasTemplate = true } = {}): Buffer =>
  Buffer.concat([
    shorts(9, flows.length),
    uint(UPTIME, 4),
    uint(now / 1000, 4),
    Buffer.alloc(8),
    ...(hasTemplate ? [setOf(0, shorts(256, 8, ...addressFields(flows), 7, 2, 11, 2, 4, 1, 1, 4, 22, 4, 21, 4))] : []),
    setOf(256, ...flows.flatMap((flow) => [...commonFields(flow), uptimeAt(flow.start, now), uptimeAt(flow.end, now)])),
  ]);

export function ipfixMessage(now: number, ...sets: Buffer[]): Buffer {
  const body = Buffer.concat(sets);
  return Buffer.concat([shorts(10, body.length + 16), uint(now / 1000, 4), Buffer.alloc(8), body]);
}

/** Each record ends in a vendor's field of variable length, whose number is that of IANA's source address. */
export const ipfix = (flows: SentFlow[], now: number): Buffer =>
  ipfixMessage(
    now,
    setOf(2, shorts(300, 9, ...addressFields(flows), 7, 2, 11, 2, 4, 1, 1, 4, 152, 8, 153, 8, 0x8008, 65_535, 0, 9)),
    setOf(
      300,
      ...flows.flatMap((flow) => [
        ...commonFields(flow),
        uint(flow.start, 8),
        uint(flow.end, 8),
        Buffer.from('\x04note'),
      ]),
    ),
  );
