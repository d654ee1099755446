import { systemDb } from '@foreshore/db/system';
import { digestOf, randomToken, type Runtime, type Secrets } from '../runtime/index.ts';

export function newApiKey(secrets: Secrets): { digest: string; sealed: string } {
  const key = `fsk_${randomToken()}`;
  return { digest: digestOf(key), sealed: secrets.seal(key) };
}

export async function userOfApiKey({ database }: Runtime, key: string): Promise<string | undefined> {
  return (await systemDb(database).apiKey.findUnique({ where: { digest: digestOf(key) } }))?.userId;
}
