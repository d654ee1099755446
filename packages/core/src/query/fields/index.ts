import type { AnyField } from '../field.ts';
import { ASSET_FIELDS } from './assets.ts';
import { CERTIFICATE_FIELDS } from './certificates.ts';
import { ID_FIELDS } from './ids.ts';
import { ISSUE_FIELDS } from './issues.ts';
import { NETWORK_FIELDS } from './network.ts';
import { PAGE_FIELDS } from './pages.ts';
import { SCANNING_FIELDS } from './scanning.ts';
import { SOFTWARE_FIELDS } from './software.ts';

/** The one table of fields, under the headings that completion and the manual show. */
export const FIELD_GROUPS = {
  Assets: ASSET_FIELDS,
  'Addresses and ports': NETWORK_FIELDS,
  Software: SOFTWARE_FIELDS,
  'Web pages': PAGE_FIELDS,
  Certificates: CERTIFICATE_FIELDS,
  Issues: ISSUE_FIELDS,
  Scanning: SCANNING_FIELDS,
  'Ids, for scripts': ID_FIELDS,
} satisfies Record<string, Record<string, AnyField>>;

export const FIELDS = {
  ...ASSET_FIELDS,
  ...NETWORK_FIELDS,
  ...SOFTWARE_FIELDS,
  ...PAGE_FIELDS,
  ...CERTIFICATE_FIELDS,
  ...ISSUE_FIELDS,
  ...SCANNING_FIELDS,
  ...ID_FIELDS,
};

export const FIELD_NAMES = Object.keys(FIELDS);

const plain = (name: string): string => name.toLowerCase().replaceAll(/[_.-]/g, '');
const byName = new Map<string, AnyField>(Object.entries(FIELDS).map(([name, field]) => [plain(name), field]));

/** `first_seen`, `firstSeen` and `first-seen` are one field. */
export const fieldNamed = (name: string): AnyField | undefined => byName.get(plain(name));
