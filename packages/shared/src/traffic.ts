import { days, hours } from './time.ts';

export const CAPTURE_PERIODS = { '24h': hours(24), '3d': days(3), '7d': days(7), '14d': days(14), '30d': days(30) };
export type CapturePeriod = keyof typeof CAPTURE_PERIODS;

export const DIRECTIONS = { inbound: 'Inbound', outbound: 'Outbound' } as const;

export const THREAT_TYPES = {
  botnet_cc: 'Botnet command and control',
  payload_delivery: 'Payload delivery',
  malware_download: 'Malware download',
  cc_skimming: 'Card skimming',
  criminal_network: 'Criminal network',
  phishing: 'Phishing',
  scanning: 'Scanning',
  blocklist: 'Block list',
} as const;
export type ThreatType = keyof typeof THREAT_TYPES;

/** A feed may bring a type that is not known here. */
export const threatName = (type: string): string =>
  Object.hasOwn(THREAT_TYPES, type) ? THREAT_TYPES[type as ThreatType] : type;

/** By the name of the feed. */
export const INDICATOR_FEEDS = {
  threatfox: 'ThreatFox',
  feodo: 'Feodo Tracker',
  urlhaus: 'URLhaus',
  'spamhaus-drop': 'Spamhaus DROP',
} as const;

export const UNKNOWN_PROTOCOL = -1;

export const PROTOCOLS = new Map([
  ['tcp', 6],
  ['udp', 17],
  ['icmp', 1],
  ['icmpv6', 58],
  ['igmp', 2],
  ['ipip', 4],
  ['ipv6', 41],
  ['gre', 47],
  ['esp', 50],
  ['ah', 51],
  ['ospf', 89],
  ['pim', 103],
  ['vrrp', 112],
  ['sctp', 132],
  ['unknown', UNKNOWN_PROTOCOL],
]);

const OTHER_SPELLINGS = new Map([
  ['icmp6', 58],
  ['ipv6-icmp', 58],
  ['unknown_transport', UNKNOWN_PROTOCOL],
]);

/** By name or by number. */
export function protocolNumber(text: string): number | undefined {
  if (/^\d{1,3}(\.0+)?$/.test(text)) return Number(text) <= 255 ? Number(text) : undefined;
  const name = text.toLowerCase();
  return PROTOCOLS.get(name) ?? OTHER_SPELLINGS.get(name);
}

export const protocolName = (number: number): string =>
  [...PROTOCOLS].find(([, known]) => known === number)?.[0] ?? String(number);
