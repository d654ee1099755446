// Kept in a module of their own, so that a page that only reads a name does not load the public suffix list.
export { isPublicSuffix, registrableDomain } from './suffixes.ts';

const MAX_NAME_LENGTH = 253;
const LABEL = /^(?!-)[a-z0-9_-]{1,63}(?<!-)$/;
const TOP_LEVEL_LABEL = /^([a-z]{2,}|xn--[a-z0-9-]+)$/;

/** For text that is already in lower case and ASCII. */
export function isHostName(name: string): boolean {
  const labels = name.split('.');
  return (
    name.length <= MAX_NAME_LENGTH &&
    labels.length > 1 &&
    labels.every((label) => LABEL.test(label)) &&
    TOP_LEVEL_LABEL.test(labels.at(-1) ?? '')
  );
}

/**
 * The one spelling of a host name: lower case, ASCII, no final dot and no leading `*.`. A pasted URL gives its host.
 * Undefined when the text is no host name.
 */
export function canonicalName(text: string): string | undefined {
  const trimmed = text.trim().replace(/^\*\./, '');
  const isUrl = /^[a-z][a-z0-9+.-]*:\/\//i.test(trimmed);
  if (/\s/.test(trimmed) || (!isUrl && trimmed.includes('@'))) return undefined;

  const url = isUrl ? trimmed.replace(/^[^:]+/, 'http') : `http://${trimmed}`;
  if (!URL.canParse(url)) return undefined;
  const name = new URL(url).hostname.replace(/\.$/, '');
  return isHostName(name) ? name : undefined;
}

/** Whether a name is the domain or lies below it. Whole labels count: `myshop.example` is not under `shop.example`. */
export const isUnder = (name: string, domain: string): boolean => name === domain || name.endsWith(`.${domain}`);

/** Whether it ends in a suffix that is used inside private networks, and that nobody can register under. */
export const isInternalName = (name: string): boolean =>
  /\.(?:local|localdomain|internal|intranet|corp|lan|home|private|home\.arpa)$/i.test(name);

export const parentOf = (name: string): string => name.slice(name.indexOf('.') + 1);

/** The name itself, then each name above it, nearest first. */
export function lineageOf(name: string): string[] {
  return name.split('.').map((_, index, labels) => labels.slice(index).join('.'));
}

export const isWildcard = (name: string): boolean => name.startsWith('*.');

export function canonicalEmail(text: string): string | undefined {
  const [, mailbox, host] = /^([a-z0-9._%+'-]{1,64})@([^@/:?#\\*\s]+)$/i.exec(text.trim()) ?? [];
  const domain = host && canonicalName(host);
  return mailbox && domain ? `${mailbox.toLowerCase()}@${domain}` : undefined;
}

export const domainOfEmail = (email: string): string => email.slice(email.lastIndexOf('@') + 1);

/** The host of a pasted URL, or of a name with a port or a path after it. Any other text stays as it is. */
export function hostIn(text: string): string {
  const [, rest] = /^[a-z][a-z0-9+.-]*:\/\/(.+)$/i.exec(text) ?? [];
  if (rest && URL.canParse(`http://${rest}`)) return new URL(`http://${rest}`).hostname.replace(/^\[(.*)\]$/, '$1');
  return (/^[^/:]+\.[^/:]+[/:]/.test(text) && canonicalName(text)) || text;
}

/** Part of a name as it is stored: in lower case, with each label of another script in punycode. */
export const inAscii = (text: string): string =>
  text
    .toLowerCase()
    .replaceAll(
      /[^.@]+/g,
      (label) => (/\P{ASCII}/u.test(label) && canonicalName(`${label}.example`)?.slice(0, -8)) || label,
    );
