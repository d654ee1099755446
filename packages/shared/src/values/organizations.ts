const LEGAL_FORM =
  /( (ab|ag|as|bv|co|company|corp|corporation|gmbh|inc|incorporated|kg|kk|limited|llc|llp|lp|ltd|nv|oy|plc|pte|pty|sa|sarl|sas|se|spa|srl))+$/;

/** What registries write in place of an owner. Thousands of unrelated domains share each of these. */
const NOBODY =
  /redact|privacy|\bprivate (person|registration|by design|whois|user)|registration private|\bproxy\b|whois ?(guard|agent|protect)|withheld|not (disclosed|available|applicable)|data protected|identity protect|gdpr|masked|masking|on behalf of|^(domain|dns) (admin|administrator|manager|owner)$|^(n ?a|none|null|unknown|private|personal|individual|self|hostmaster|registrant)$/;

const plainOf = (name: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/[\p{M}.']/gu, '')
    .replaceAll('&', ' and ')
    .replaceAll(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** Whether a name from a registry tells who the owner is. */
export const namesAnOwner = (name: string): boolean => plainOf(name).length >= 3 && !NOBODY.test(plainOf(name));

/** Compares names apart from case, accents, punctuation and legal form: `ACME Widgets, Ltd.` is `Acme Widgets Limited`. */
export const isSameOrganization = (one: string, other: string): boolean =>
  namesAnOwner(one) &&
  plainOf(one).slice(0, 300).replace(LEGAL_FORM, '') === plainOf(other).slice(0, 300).replace(LEGAL_FORM, '');
