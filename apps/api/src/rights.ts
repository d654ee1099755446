import type { Powers } from '@foreshore/core/inventory/saved';
import { abilityFor, rightsOf } from '@foreshore/shared/abilities';
import { CLOUDS } from '@foreshore/shared/clouds';
import type { Caller } from './context.ts';

/** Removing a cloud account destroys credentials, which an editor could not put back. */
export function mayRemoveClouds(caller: Caller): boolean {
  const ability = abilityFor(rightsOf(caller));
  return Object.values(CLOUDS).every(({ subject }) => ability.can('delete', subject));
}

/** Anyone in a tenant may save something private. */
export function sharingPowersOf(caller: Caller): Powers {
  const ability = abilityFor(rightsOf(caller));
  return { mayShare: ability.can('update', 'Asset'), mayShareWithAll: ability.can('update', 'Instance') };
}
