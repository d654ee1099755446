import { createCipheriv, createDecipheriv, createHash, hkdfSync, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, SetupError } from '@foreshore/shared/errors';

const CIPHER = 'aes-256-gcm';
const FORMAT = 'v1';

export const randomToken = (): string => randomBytes(32).toString('base64url');

/** For looking up a random token without storing it. Not for passwords. */
export const digestOf = (token: string): string => createHash('sha256').update(token).digest('hex');

export interface Secrets {
  /** A key for one purpose, the same in every process of the installation. */
  keyFor(purpose: string): Buffer;
  /** Encrypts text for storage. */
  seal(text: string): string;
  unseal(sealed: string): string;
}

function readMasterKey(dataDir: string): Buffer {
  const file = join(dataDir, 'secret.key');
  try {
    mkdirSync(dataDir, { recursive: true });
    if (!existsSync(file)) writeFileSync(file, randomBytes(32).toString('hex'), { mode: 0o600, flag: 'wx' });
    const key = Buffer.from(readFileSync(file, 'utf8').trim(), 'hex');
    if (key.length !== 32) throw new Error('it does not hold 64 hexadecimal digits');
    return key;
  } catch (error) {
    throw new SetupError(`Cannot use the encryption key ${file}: ${messageOf(error)}`);
  }
}

export function openSecrets(dataDir: string): Secrets {
  const master = readMasterKey(dataDir);
  const keyFor = (purpose: string): Buffer => Buffer.from(hkdfSync('sha256', master, '', purpose, 32));
  const key = keyFor('storage');

  return {
    keyFor,

    seal(text) {
      const nonce = randomBytes(12);
      const cipher = createCipheriv(CIPHER, key, nonce);
      const body = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
      return [FORMAT, ...[nonce, cipher.getAuthTag(), body].map((part) => part.toString('base64url'))].join('.');
    },

    unseal(sealed) {
      const part = (index: number): Buffer => Buffer.from(sealed.split('.')[index] ?? '', 'base64url');
      try {
        const decipher = createDecipheriv(CIPHER, key, part(1)).setAuthTag(part(2));
        return Buffer.concat([decipher.update(part(3)), decipher.final()]).toString();
      } catch {
        throw new SetupError(`The key in ${dataDir} is not the one that this database was encrypted with.`);
      }
    },
  };
}
