import { SetupError } from '@foreshore/shared/errors';
import { isPublicAddress } from './guard.ts';
import type { Transport } from './transport.ts';

/** For a program that calls a Foreshore server. Plain HTTP shows its key and the findings, so it is for a private network. */
export async function requireSafeServer(transport: Transport, url: string, proxy: string | undefined): Promise<void> {
  const { protocol, hostname } = new URL(url);
  if (protocol === 'https:') return;
  const isNear = !proxy && !(await transport.lookup(hostname.replaceAll(/[[\]]/g, ''))).some(isPublicAddress);
  if (!isNear)
    throw new SetupError(
      'FORESHORE_URL must start with https://, unless the server is on a private network and reached without a proxy.',
    );
}
