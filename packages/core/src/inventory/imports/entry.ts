import type { RootReading } from '@foreshore/shared/values/roots';

/** One value of the file, and what it was read as. */
export interface Entry {
  sheet: string | null;
  row: number;
  text: string;
  reading: RootReading;
  /** A record's name is added only under a verified root. A zone would otherwise make hundreds of roots. */
  needsVerifiedRoot?: boolean;
}

export interface Entries {
  entries: Entry[];
  /** How the file was read. */
  notes: string[];
}
