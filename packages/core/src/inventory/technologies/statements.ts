import { type LockedDb, lockInventory, type Technology, type TenantDb } from '@foreshore/db';
import { requireUnlocked } from '@foreshore/ledger/policy';
import { SIGHTED, stateVersion, withdrawStatement } from '@foreshore/ledger/technologies';
import { entryNamed, isInexact, spansOf } from '@foreshore/scanner/technologies';
import { conflict, invalid, notFound } from '@foreshore/shared/errors';
import type { Detected } from '@foreshore/shared/scanning/facts';

interface OnAsset {
  /** The technology's. */
  id: string;
  assetID: string;
}

type Sighted = Pick<Technology, 'name' | 'version' | 'cpe'> & Pick<Detected, 'category'> & { isSeen: boolean };

async function sighted(db: LockedDb, { id, assetID }: OnAsset): Promise<Sighted> {
  const [row] = await db.$queryRaw<Sighted[]>`
    SELECT t.name, t.version, t.cpe, t.categories[1] AS category, NOT s.is_hidden AND s.stated_until IS NULL AS "isSeen"
    FROM ${SIGHTED} WHERE s.tenant_id = ${db.tenantId}::uuid AND t.id = ${id}::uuid AND s.asset_id = ${assetID}::uuid
    ORDER BY "isSeen" DESC LIMIT 1`;
  if (!row) throw notFound('Technology');
  return row;
}

/** People paste what the product prints, such as `v7.2.4,build1396`. */
function versionIn(typed: string, name: string): string {
  const text = typed.replace(/^v(?:ersion)? ?/i, '');
  const numbering = entryNamed(name)?.numbering;
  const isPlaced = (version: string): boolean => !numbering || spansOf(version, numbering).length > 0;
  const whole = numbering && /^\d[\w .()-]{2,39}$/.test(text) ? [text] : [];
  const start = /^\d+(?:\.\d+)+[\w.-]{0,20}/.exec(text)?.[0].slice(0, 40);
  const version = [...whole, ...(start ? [start] : [])].find(isPlaced);
  if (!version)
    throw invalid('version', `That is not a version of ${name}. Give all its numbers, as the product shows them.`);
  return version;
}

/** Returns the id of the technology that the asset is then taken to run. */
export async function stateVersionOn(tenantDb: TenantDb, input: OnAsset & { version: string }): Promise<string> {
  const db = await lockInventory(tenantDb);
  await requireUnlocked(db, 'rules');
  const { isSeen, version: seen, ...product } = await sighted(db, input);
  if (isSeen && !isInexact(seen)) throw conflict(`A scan has read version ${seen} from ${product.name} itself.`);
  const version = versionIn(input.version, product.name);
  if (isInexact(version)) throw invalid('version', 'Give one version, with all its numbers.');
  return stateVersion(db, input.assetID, { ...product, version });
}

export async function withdrawVersionOn(tenantDb: TenantDb, input: OnAsset): Promise<void> {
  const db = await lockInventory(tenantDb);
  await requireUnlocked(db, 'rules');
  const { name } = await sighted(db, input);
  if (!(await withdrawStatement(db, { assetId: input.assetID, name }))) throw notFound('Statement');
}
