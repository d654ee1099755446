import type { Asset, Root, TenantDb } from '@foreshore/db';
import { SYSTEM_TAGS, type Tag } from '@foreshore/shared/schemas/assets';

export type Tagged = Pick<Asset, 'tags' | 'standing'> & {
  root?: (Pick<Root, 'verificationStatus'> & { deletingSince: Date | string | null }) | null;
};

const asTag = (name: string, isSystem: boolean): Tag => ({ id: name, name, isSystem });

/** System tags are not stored: they follow from the asset's state. */
export function tagsOf({ tags, standing, root }: Tagged): Tag[] {
  const states = {
    deleting: Boolean(root?.deletingSince),
    verifying: root?.verificationStatus === 'running',
    verified: root?.verificationStatus === 'verified',
    declined: standing === 'declined',
  };
  return [
    ...Object.entries(states).flatMap(([name, holds]) => (holds ? [asTag(name, true)] : [])),
    ...tags.map((name) => asTag(name, false)),
  ];
}

/** The tags in use, then the system's. */
export async function listTags(db: TenantDb): Promise<Tag[]> {
  const used = await db.$queryRaw<{ name: string }[]>`
    SELECT min(name) AS name FROM assets, unnest(tags) name
    WHERE tenant_id = ${db.tenantId}::uuid AND tags <> '{}' GROUP BY lower(name) ORDER BY lower(name)`;
  return [...used.map(({ name }) => asTag(name, false)), ...SYSTEM_TAGS.map((name) => asTag(name, true))];
}
