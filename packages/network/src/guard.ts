import { canonicalAddress, isInRange } from '@foreshore/shared/values/addresses';
import ipaddr from 'ipaddr.js';

/** Link-local ranges, and the clouds' metadata services that lie outside them. No setting opens these. */
const NEVER = ['169.254.0.0/16', 'fe80::/10', 'fd00:ec2::/32', '100.100.100.200/32', '168.63.129.16/32'];

/** Only this part of IPv6 is handed out for use on the internet. */
const GLOBAL_IPV6 = '2000::/3';

/** IPv6 ranges that carry an IPv4 address, with the byte at which it starts. */
const CARRIERS = { '64:ff9b::/96': 12, '::ffff:0:0:0/96': 12, '::/96': 12, '2002::/16': 2 };

export interface AddressRules {
  /** Private and other special ranges that the operator has opened for this purpose. */
  opened: readonly string[];
  blocked: readonly string[];
  /** When given, nothing outside these is contacted. */
  only?: readonly string[];
}

function carriedAddress(address: string): string | undefined {
  const start = Object.entries(CARRIERS).find(([range]) => isInRange(address, range))?.[1];
  return start === undefined
    ? undefined
    : ipaddr
        .parse(address)
        .toByteArray()
        .slice(start, start + 4)
        .join('.');
}

/** Whether an address is one that the internet routes. Takes a canonical address. */
export function isPublicAddress(address: string): boolean {
  const parsed = ipaddr.parse(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || isInRange(address, GLOBAL_IPV6));
}

/** Why an address may not be contacted, or undefined when it may. */
export function refusalOf(text: string, { opened, blocked, only }: AddressRules): string | undefined {
  const address = canonicalAddress(text);
  if (!address) return `${text} is not an address in its usual spelling`;

  const forms = [address, carriedAddress(address)].filter((form) => form !== undefined);
  const anyFormIn = (ranges: readonly string[]): boolean =>
    ranges.some((range) => forms.some((form) => isInRange(form, range)));
  if (anyFormIn(NEVER)) return `${address} is a link-local or cloud metadata address`;
  if (anyFormIn(blocked)) return `${address} is on the operator's block list`;
  if (only && !only.some((range) => isInRange(address, range)))
    return `${address} is outside the networks that this agent may reach`;
  if (isPublicAddress(address) || opened.some((range) => isInRange(address, range))) return undefined;
  return `${address} is a private or reserved address`;
}
