import { isPublicAddress } from '@foreshore/network';
import type { Hello } from '@foreshore/shared/scanning/agent';
import { familyOf } from '@foreshore/shared/values/addresses';
import { isPrivate } from '@foreshore/shared/values/internal';

/**
 * Where an agent's scans come from. A private address is translated on the way out, to the one that the server sees,
 * unless a proxy is in between. Only hosts in the same network see the private one.
 */
export function outgoingAddresses(hello: Hello, isInside: boolean, seenFrom: string | undefined): string[] {
  if (hello.statedAddresses) return hello.statedAddresses;
  const own = hello.ownAddresses.filter((address) => isInside || !isPrivate(address));
  if (!seenFrom || hello.isProxied || !isPublicAddress(seenFrom)) return own;
  const isKnown = own.some((address) => isPublicAddress(address) && familyOf(address) === familyOf(seenFrom));
  return isKnown ? own : [...own, seenFrom];
}
