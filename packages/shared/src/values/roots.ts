import type { AssetKey } from '../graph.ts';
import { truncate } from '../text.ts';
import { canonicalAddress, canonicalRange, familyOf, parseEndpoint } from './addresses.ts';
import { canonicalName, isPublicSuffix } from './names.ts';

export const ROOT_TYPES = ['domain', 'ipv4', 'ipv6', 'cidr', 'organization'] as const;
export type RootType = (typeof ROOT_TYPES)[number];

/** The shortest prefix that a root range may have. */
export const WIDEST_PREFIX = { ipv4: 16, ipv6: 48 };
const MAX_LENGTH = 2048;
const MAX_ORGANIZATION_LENGTH = 200;

/** `note` says how the value differs from what was typed, when that may surprise. */
export type RootReading = { key: AssetKey; note?: string } | { problem: string };

const URL_START = /^[a-z][a-z0-9+.-]*:\/\//i;
const WITH_PREFIX = /^(\[?[\da-f.]*:[\da-f:.]*\]?|[\d.]+)\s*\/\s*\d+$/i;
const ADDRESS_SPAN = /^\d+(\.\d+){3}\s*[-–]\s*[\d.]+$/;

/** What word processors and web pages leave in copied text. */
const INVISIBLE = /[\u00AD\u200B\u200E\u200F\u2060\uFEFF]/g;

const shown = (text: string): string => `"${truncate(text, 60)}"`;

/** The host of a URL as it was typed, since URL parsers rewrite `010.0.0.1` into another address. */
const typedHost = (text: string): string => text.replace(URL_START, '').replace(/[/?#].*$/s, '');

function addressIn(text: string): string | undefined {
  const host = URL_START.test(text) ? typedHost(text) : text.replace(/\/$/, '');
  return canonicalAddress(host) ?? parseEndpoint(host)?.address;
}

function addressProblem(text: string, otherwise: string): RootReading {
  if (/^(?=(\d+\.){3}\d)(\d+\.){0,3}0\d/.test(typedHost(text)))
    return { problem: `${shown(text)} is ambiguous: some programs read a leading zero as octal. Leave the zeros out.` };
  if (ADDRESS_SPAN.test(text)) return { problem: `Write ${shown(text)} as a CIDR range, such as 192.0.2.0/24.` };
  return { problem: otherwise };
}

function readAddress(text: string): RootReading {
  const value = addressIn(text);
  if (!value) return addressProblem(text, 'Value must be a valid IPv4 or IPv6 address.');
  return { key: { type: familyOf(value), value } };
}

function readRange(text: string): RootReading {
  const compact = text.replace(/\s*\/\s*/, '/');
  const value = canonicalRange(compact);
  if (!value) return addressProblem(text, 'Invalid CIDR format');
  const [network, bits] = value.split('/');
  const widest = WIDEST_PREFIX[familyOf(value)];
  if (Number(bits) < widest) return { problem: `${value} is too large. The widest range is a /${widest}.` };
  const isMoved = canonicalAddress(compact.split('/')[0] ?? '') !== network;
  return { key: { type: 'cidr', value }, note: isMoved ? `${compact} was read as ${value}.` : undefined };
}

function readDomain(text: string): RootReading {
  const value = canonicalName(text.replace(/(?<=:\/\/)\*\./, ''));
  if (!value) return { problem: `${shown(text)} is not a domain name, such as example.com.` };
  if (isPublicSuffix(value)) return { problem: `${value} is a public suffix, which no one company owns.` };
  return { key: { type: 'domain', value } };
}

function readOrganization(text: string): RootReading {
  const value = text.normalize('NFC');
  if (value.length > MAX_ORGANIZATION_LENGTH)
    return { problem: `An organization's name has at most ${MAX_ORGANIZATION_LENGTH} characters.` };
  if (!/[\p{L}\p{N}]/u.test(value)) return { problem: "An organization's name needs a letter or a digit." };
  return { key: { type: 'organization', value } };
}

/** Any text could be an organisation's name, so that type is never guessed. */
function readAny(text: string): RootReading {
  if (WITH_PREFIX.test(text)) return readRange(text);
  if (addressIn(text) || ADDRESS_SPAN.test(text) || /^[\d.]+(:\d+)?$/.test(typedHost(text))) return readAddress(text);
  if (/^[^\s/]+@[^\s/]+$/.test(text)) return { problem: `${shown(text)} is an email address. Give only its domain.` };
  const reading = readDomain(text);
  if ('key' in reading || text.includes('.')) return reading;
  return { problem: `${shown(text)} is not a domain name, an IP address or a CIDR range.` };
}

const READERS: Record<RootType, (text: string) => RootReading> = {
  domain: readDomain,
  ipv4: readAddress,
  ipv6: readAddress,
  cidr: readRange,
  organization: readOrganization,
};

/** A root as people type or paste it. An address gets its own family, whichever of the two was asked for. */
export function readRoot(typed: string, type?: RootType): RootReading {
  const text = typed
    .replaceAll(INVISIBLE, '')
    .replaceAll(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  if (!text) return { problem: 'A value is required.' };
  if (text.length > MAX_LENGTH) return { problem: `A value has at most ${MAX_LENGTH} characters.` };
  return (type ? READERS[type] : readAny)(text);
}
