import { randomUUID } from 'node:crypto';
import { createResolver, type Fetch, isPublicAddress, sourceAddressOf, type Transport } from '@foreshore/network';
import { messageOf } from '@foreshore/shared/errors';
import { seconds } from '@foreshore/shared/time';
import { canonicalAddress } from '@foreshore/shared/values/addresses';
import { fail, type Finding, ok, warn } from './finding.ts';

export async function examineResolver(transport: Transport): Promise<Finding> {
  const servers = transport.nameServers.map(({ address }) => address).join(', ');
  const dns = createResolver(transport);
  try {
    if ((await dns.lookup('com', 'NS')).length === 0) return warn(`${servers} knows no public names.`);
    // Resolvers answer for reserved names by themselves, so the name is one that could have been registered.
    const [invented] = await dns.lookup(`${randomUUID()}.com`, 'A');
    if (!invented) return ok(`${servers} resolves public names, and says when one does not exist.`);
    return warn(`${servers} gives ${invented} for a name that does not exist, which hides dangling records.`);
  } catch (error) {
    return fail(`${servers || 'The resolver'} does not work, so nothing can be found. ${messageOf(error)}`);
  }
}

export async function examineIpv6(transport: Transport): Promise<Finding> {
  const address = await sourceAddressOf(transport, 'ipv6');
  if (!address) return warn('There is no IPv6 route, so IPv6 addresses are found but cannot be checked.');
  if (isPublicAddress(address)) return ok(`IPv6 scans come from ${address}.`);
  return warn(`IPv6 leaves from ${address}, which is not public. It works only if that is translated.`);
}

export async function examineSourceAddress(transport: Transport): Promise<Finding> {
  const address = await sourceAddressOf(transport, 'ipv4');
  if (!address) return fail('There is no IPv4 route to the internet.');
  if (isPublicAddress(address)) return ok(`Scans come from ${address}.`);
  return ok(`Scans leave from ${address}, which is translated on the way. --ask finds the public address.`);
}

/** `url` replies with the address of whoever calls it. */
export async function askSourceAddress(fetch: Fetch, url: string): Promise<Finding> {
  try {
    const reply = await fetch(url, { signal: AbortSignal.timeout(seconds(10)) });
    const address = canonicalAddress((await reply.text()).trim());
    return address ? ok(`Scans come from ${address}.`) : fail(`${url} did not reply with an address.`);
  } catch (error) {
    return fail(`Cannot ask ${url}: ${messageOf(error)}`);
  }
}
