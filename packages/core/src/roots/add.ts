import { randomBytes } from 'node:crypto';
import { lockInventory, type TenantDb } from '@foreshore/db';
import { conflict, UserError } from '@foreshore/shared/errors';
import type { ScanMode } from '@foreshore/shared/graph';
import { canonicalName, isPublicSuffix } from '@foreshore/shared/values/names';
import { recordEvents } from '../events/index.ts';
import { applyScanPolicy } from '../scans/index.ts';

export function rootDomainFrom(text: string, field = 'value'): string {
  const name = canonicalName(text);
  if (name && !isPublicSuffix(name)) return name;
  throw new UserError('UNPROCESSABLE_CONTENT', 'The provided root asset has invalid format.', {
    [field]: name
      ? `${name} is a public suffix, which no one company owns.`
      : 'Enter a domain name, such as example.com.',
  });
}

/** Adds a domain as a root that waits for proof, and returns its id. A name that is already known becomes the root. */
export async function addRootDomain(db: TenantDb, text: string, scanMode: ScanMode = 'inherit'): Promise<string> {
  const { tenantId } = db;
  const key = { tenantId, type: 'domain', value: rootDomainFrom(text) } as const;
  await lockInventory(db);
  if (await db.asset.count({ where: { ...key, isRoot: true } }))
    throw conflict(`${key.value} is a root asset already.`);

  const asRoot = { isRoot: true, scanMode, markedFalsePositive: false };
  const { id } = await db.asset.upsert({
    where: { tenantId_value_type: key },
    create: { ...key, ...asRoot },
    update: asRoot,
  });
  await db.root.create({ data: { tenantId, assetId: id, verificationToken: randomBytes(20).toString('hex') } });
  await applyScanPolicy(db);
  await recordEvents(db, [{ action: 'root-asset-added', assetId: id }]);
  return id;
}
