import type { Confidence } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { type Rating, ratingOf } from '@foreshore/shared/severity';
import { canonicalAddress } from '@foreshore/shared/values/addresses';
import { canonicalName } from '@foreshore/shared/values/names';
import type { HostLook, Settings } from '../coverage.ts';

/** A host as a file names it. It has neither a name nor an address if the text is no host, or none on the internet. */
export interface Host {
  label: string;
  /** The name that the scanner was given. */
  name?: string;
  address?: string;
}

export interface ScannedHost extends Host, HostLook {
  /** Its place in the file's list of hosts. */
  index: number;
  openPorts?: { port: number; service: string }[];
}

/** One result of a scanner, in the terms that all formats share. */
export interface Finding {
  /** The id of the plugin, template, script or rule. */
  check: string;
  title: string;
  score: number;
  evidence: string;
  description?: string;
  solution?: string;
  references?: string[];
  cves?: string[];
  cwes?: number[];
  confidence?: Confidence;
  /** The address that a name led to. */
  address?: string;
  port?: number;
  protocol?: string;
  /** A URL, or a file of source code. */
  location?: string;
  isOfSite?: boolean;
  /** Only a scan that logs in to the host can see it. */
  needsLogin?: boolean;
}

/** What a format's reader fills in. */
export interface Scan {
  settings: Settings;
  /** The scanner's own name, where the format does not tell. */
  tools: Set<string>;
  /** Gives the same object whenever the file comes back to a host. */
  lookAt: (host: Host) => ScannedHost;
  add: (host: ScannedHost, finding: Finding) => void;
  note: (text: string) => void;
}

/** Takes a file's text piece by piece. */
export interface TextReader {
  write: (text: string) => void;
  end: () => void;
}

const TYPICAL_SCORE: Record<Rating, number> = { critical: 9.5, high: 8, medium: 5.5, low: 2.5, info: 0 };

/** The source's rating holds, so the first of its scores that agrees with it is taken. */
export const scoreFor = (rating: Rating, ...scores: number[]): number =>
  scores.find((score) => score > 0 && score <= 10 && ratingOf(score) === rating) ?? TYPICAL_SCORE[rating];

export const cvesIn = (...texts: string[]): string[] =>
  unique(texts.flatMap((text) => text.toUpperCase().match(/\bCVE-\d{4}-\d{4,9}\b/g) ?? []));

export const cwesIn = (...texts: string[]): number[] =>
  unique(texts.flatMap((text) => Array.from(text.matchAll(/\bCWE[-:]?(\d{1,5})\b/gi), ([, id]) => Number(id))));

export const urlsIn = (...texts: string[]): string[] =>
  unique(texts.flatMap((text) => text.match(/https?:\/\/[^\s<>"]{1,500}/g) ?? []));

export const lines = (...texts: (string | false | undefined)[]): string => texts.filter(Boolean).join('\n');

export function portIn(text: string | undefined): number | undefined {
  const port = Number(text);
  return Number.isInteger(port) && port >= 1 && port <= 65_535 ? port : undefined;
}

const DEFAULT_PORTS: Partial<Record<string, number>> = { http: 80, https: 443 };

/** Reads a host, a host with its port, or a URL. A URL loses its login and query, which hold secrets and payloads. */
export function locate(typed: string): { host: Host; port?: number; location?: string } {
  const text = typed.trim().slice(0, 2000);
  const bare = canonicalAddress(text);
  if (bare) return { host: { label: bare, address: bare } };
  const [, scheme, label = text, digits, path = ''] =
    /^(?:([a-z][a-z\d+.-]*):\/\/)?(?:[^/@]*@)?(\[[^\]]*\]|[^/:?#]*)(?::(\d+))?([^?#]*)/i.exec(text) ?? [];
  const address = canonicalAddress(label);
  const name = address ? undefined : canonicalName(label);
  const protocol = scheme?.toLowerCase() ?? '';
  const port = portIn(digits) ?? DEFAULT_PORTS[protocol];
  const origin = `${scheme ? `${protocol}://` : ''}${name ?? label}${digits && port !== DEFAULT_PORTS[protocol] ? `:${digits}` : ''}`;
  return {
    host: { label: address ?? name ?? label.slice(0, 255), name, address },
    port,
    location: scheme || path ? origin + (path || '/') : undefined,
  };
}

/** In epoch milliseconds. */
export function timeIn(text: string | undefined): number | undefined {
  const time = /^\d+$/.test(text ?? '') ? Number(text) * 1000 : Date.parse(text ?? '');
  return time > 0 ? time : undefined;
}

/** Notes that a scanner which lists only its results got as far as a port. */
export function markReached(host: ScannedHost, port: number | undefined, at: number | undefined): void {
  if (port) host.ports[`tcp/${port}`] = 'checked';
  if (at) host.at = Math.max(at, host.at ?? 0);
}
