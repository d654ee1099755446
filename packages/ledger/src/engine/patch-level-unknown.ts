import type { CheckDescription } from '@foreshore/scanner';
import { PATCH_LEVEL_UNKNOWN } from '../vulnerabilities/index.ts';

/** Raised by matching, which also gives each issue its own score. */
export const unknownPatchLevel: CheckDescription = {
  id: PATCH_LEVEL_UNKNOWN,
  name: 'A distribution’s package does not show its patch level',
  type: 'other',
  group: 'vulnerable-software',
  score: 3,
  cwe: 1395,
  summary:
    'The maker’s release of this version has known flaws. A distribution fixes them without changing the version, so the scan cannot tell whether this server has the fixes.',
  solution:
    'If it is the distribution’s package, install its updates, keep them automatic, and accept this issue. If it came from elsewhere, such as a container image, move to the maker’s current release.',
  references: ['https://www.debian.org/security/faq', 'https://access.redhat.com/security/updates/backporting'],
};
