import { uniqueBy } from '@foreshore/shared/collections';
import type { CloudGap } from '@foreshore/shared/schemas/clouds';
import type { Resource, Sync } from '../../inventory/clouds/index.ts';

/** An address or an issued name, with the list that it was last seen in. */
export type Holding = Pick<Resource, 'kind' | 'value' | 'service' | 'region'>;

export interface Absences {
  /** Their list could not be read, so they may or may not still be the account's. */
  unconfirmed: Holding[];
  released: Holding[];
}

/** The records of a zone are unread too when the list of zones broke off. */
const hides = (gap: CloudGap, service: string, region?: string): boolean =>
  gap.service === 'zones' || (gap.service === service && (!gap.region || gap.region === region));

/** Sorts what the account held before and does not show now. Only a list that was read to its end releases anything. */
export function absencesOf(before: Holding[], { resources, gaps, problem }: Sync): Absences {
  const present = new Set(resources.filter(({ kind }) => kind !== 'listed').map(({ value }) => value));
  const absent = before
    .filter(({ kind, value }) => kind !== 'listed' && !present.has(value))
    .map(({ kind, value, service, region }) => ({ kind, value, service, region }));
  const unconfirmed = absent.filter(
    ({ service, region }) => problem !== undefined || gaps.some((gap) => hides(gap, service, region)),
  );
  const inDoubt = new Set(unconfirmed.map(({ value }) => value));
  const released = absent.filter(({ value }) => !inDoubt.has(value));
  return { unconfirmed, released: uniqueBy(released, ({ value }) => value) };
}
