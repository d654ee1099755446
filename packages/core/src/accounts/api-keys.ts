import type { ApiKey, Transaction } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Credential } from '@foreshore/shared/abilities';
import { conflict, invalid, notFound } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import type { NamedApiKey, NewApiKey } from '@foreshore/shared/schemas/api-keys';
import { ago, minutes } from '@foreshore/shared/time';
import { digestOf, randomToken, type Runtime, type Secrets } from '../runtime/index.ts';
import type { Bearer } from './identity.ts';
import { lockAccount, recordAccountEvent } from './users.ts';

const MAX_NAMED_KEYS = 100;
const LAST_USE_STEP = minutes(1);

type Owner = Pick<Identity, 'id' | 'email'>;

const randomKey = (): string => `fsk_${randomToken()}`;

function credentialOf({ isReadOnly, expiresAt, onlyTenantId }: ApiKey): Credential {
  if (isReadOnly) return 'readOnlyKey';
  return expiresAt || onlyTenantId ? 'limitedKey' : 'key';
}

export async function bearerOfApiKey({ database }: Runtime, text: string): Promise<Bearer | undefined> {
  const db = systemDb(database);
  const key = await db.apiKey.findUnique({ where: { digest: digestOf(text) } });
  if (!key || (key.expiresAt && key.expiresAt <= new Date())) return undefined;
  if (key.name && (!key.lastUsedAt || key.lastUsedAt < ago(LAST_USE_STEP)))
    await db.apiKey.updateMany({ where: { id: key.id }, data: { lastUsedAt: new Date() } });
  return { userId: key.userId, credential: credentialOf(key), onlyTenantId: key.onlyTenantId };
}

async function ownKey(db: Transaction, secrets: Secrets, { id: userId, email }: Owner): Promise<string> {
  await lockAccount(db, email);
  const stored = await db.apiKey.findFirst({ where: { userId, name: null } });
  if (stored?.sealed) return secrets.unseal(stored.sealed);
  const key = randomKey();
  await db.apiKey.create({ data: { userId, digest: digestOf(key), sealed: secrets.seal(key) } });
  return key;
}

/** The account's own key, made when it is first asked for. */
export const accountKey = ({ database, secrets }: Runtime, owner: Owner): Promise<string> =>
  systemDb(database).$transaction((db) => ownKey(db, secrets, owner));

export const rotateAccountKey = ({ database, secrets }: Runtime, owner: Owner): Promise<string> =>
  systemDb(database).$transaction(async (db) => {
    await lockAccount(db, owner.email);
    await db.apiKey.deleteMany({ where: { userId: owner.id, name: null } });
    await recordAccountEvent(db, owner.id, 'api-key-rotated');
    return ownKey(db, secrets, owner);
  });

const viewOf = (key: ApiKey): NamedApiKey => ({
  ...key,
  name: key.name ?? '',
  hint: key.hint ?? '',
  tenantId: key.onlyTenantId,
});

export async function listApiKeys({ database }: Runtime, userId: string): Promise<NamedApiKey[]> {
  const keys = await systemDb(database).apiKey.findMany({
    where: { userId, name: { not: null } },
    orderBy: [{ createdAt: 'desc' }, { id: 'asc' }],
  });
  return keys.map(viewOf);
}

export async function createApiKey(
  { database }: Runtime,
  { id: userId, email, tenants }: Identity,
  { name, isReadOnly, expiresAt, tenantId }: NewApiKey,
): Promise<NamedApiKey & { key: string }> {
  if (expiresAt && new Date(expiresAt) <= new Date()) throw invalid('expiresAt', 'The expiry must be in the future.');
  if (tenantId && !tenants.some(({ id }) => id === tenantId)) throw notFound('Tenant');
  const key = randomKey();
  return systemDb(database).$transaction(async (db) => {
    await lockAccount(db, email);
    if ((await db.apiKey.count({ where: { userId, name: { not: null } } })) >= MAX_NAMED_KEYS)
      throw conflict(`An account can have ${MAX_NAMED_KEYS} named keys. Revoke one first.`);
    const created = await db.apiKey.create({
      data: { userId, name, isReadOnly, expiresAt, onlyTenantId: tenantId, digest: digestOf(key), hint: key.slice(-4) },
    });
    await recordAccountEvent(db, userId, 'api-key-created', { endingIn: created.hint, isReadOnly });
    return { ...viewOf(created), key };
  });
}

export const revokeApiKey = ({ database }: Runtime, userId: string, id: string): Promise<void> =>
  systemDb(database).$transaction(async (db) => {
    const key = await db.apiKey.findUnique({ where: { id, userId, name: { not: null } } });
    if (!key) throw notFound('API key');
    await db.apiKey.deleteMany({ where: { id } });
    await recordAccountEvent(db, userId, 'api-key-revoked', { endingIn: key.hint });
  });
