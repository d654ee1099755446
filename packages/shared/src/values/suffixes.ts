import { getDomain, parse } from 'tldts';

const SUFFIX_OPTIONS = { allowPrivateDomains: true, extractHostname: false };

export const isPublicSuffix = (name: string): boolean => parse(name, SUFFIX_OPTIONS).publicSuffix === name;

/** The part of a name that somebody registered: `example.co.uk` for `www.example.co.uk`. */
export const registrableDomain = (name: string): string | undefined => getDomain(name, SUFFIX_OPTIONS) ?? undefined;
