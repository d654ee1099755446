import { type IssueRule, type LockedDb, lockInventory, sql, type Sql, type TenantDb } from '@foreshore/db';
import { reviewIssuesOn } from '@foreshore/ledger/issues';
import { isProvider, tierOf } from '@foreshore/ledger/policy';
import { recordEvents } from '@foreshore/runtime/events';
import { forbidden, invalid } from '@foreshore/shared/errors';
import { exactly } from '@foreshore/shared/query/kinds';
import { type AssetSelection, MAX_TAGS } from '@foreshore/shared/schemas/assets';
import { anyMatches, matches } from '../../query/conditions.ts';
import { writesInternally } from '../../triage/comments/sharing.ts';
import { among, type AssetChange, idsOf, selectAssets } from './selection.ts';

/** `tags` replaces them all. The other two change only the tags that they name. Letter case is ignored, and the first spelling stays. */
export interface TagChange {
  tags?: string[];
  addTags?: string[];
  removeTags?: string[];
}

/** A tag decides which rules cover an asset, so the customer cannot move one that a locked or approved rule matches. */
export async function reservedTags(db: TenantDb): Promise<string[]> {
  const tier = await tierOf(db);
  if (!tier || (await isProvider(db))) return [];
  const rules = await db.issueRule.findMany({ where: { tenantId: db.tenantId, tag: { not: null } } });
  const isReserved = ({ action, isApproved, expiresAt }: IssueRule): boolean =>
    (expiresAt === null || expiresAt > new Date()) &&
    (tier.locks.includes('rules') ||
      (tier.locks.includes('dueDates') && action === 'rerate') ||
      (tier.approvalFrom !== null && isApproved));
  return rules.filter(isReserved).flatMap(({ tag }) => tag ?? []);
}

async function followTags(db: LockedDb, changed: { id: string; tags: string[] }[]): Promise<void> {
  await recordEvents(
    db,
    changed.map(({ id, tags }) => ({ action: 'asset-tags-changed', assetId: id, data: { tags } })),
  );
  await reviewIssuesOn(db, idsOf(changed));
}

/** For work that nobody waits for, and so cannot refuse. An asset that has no room for the tag goes without it. */
export async function addTag(db: LockedDb, assets: { id: string }[], tag: string): Promise<void> {
  const changed = await db.$queryRaw<{ id: string; tags: string[] }[]>`
    UPDATE assets SET tags = ARRAY(SELECT unnest(tags || ${tag}::text) ORDER BY 1)
    WHERE ${among(db, assets)} AND cardinality(tags) < ${MAX_TAGS} AND NOT ${anyMatches(sql`tags`, [exactly(tag)])}
    RETURNING id, tags`;
  await followTags(db, changed);
}

export async function changeTags(
  tenantDb: TenantDb,
  selection: AssetSelection,
  change: TagChange,
): Promise<AssetChange> {
  const db = await lockInventory(tenantDb);
  const { assets, skipped } = await selectAssets(db, selection);
  const wanted = sql`ARRAY(
    SELECT name FROM (
      SELECT DISTINCT ON (lower(name)) name
      FROM unnest(coalesce(${change.tags ?? null}::text[], tags) || ${change.addTags ?? []}::text[]) WITH ORDINALITY given (name, place)
      WHERE NOT ${matches(sql`name`, (change.removeTags ?? []).map(exactly))} ORDER BY lower(name), place
    ) kept ORDER BY name)`;
  for (const tag of await reservedTags(db)) {
    const isAmong = (names: Sql): Sql =>
      sql`EXISTS (SELECT FROM unnest(${names}) one WHERE lower(one) = lower(${tag}))`;
    const moved = await db.$queryRaw<unknown[]>`
      SELECT id FROM assets WHERE ${among(db, assets)} AND ${isAmong(sql`tags`)} <> ${isAmong(wanted)} LIMIT 1`;
    if (moved.length > 0)
      throw forbidden(`A standing rule matches the tag ${tag}, so only your provider can add or remove it.`);
  }
  const changed = await db.$queryRaw<{ id: string; value: string; tags: string[] }[]>`
    UPDATE assets SET tags = ${wanted} WHERE ${among(db, assets)} AND tags <> ${wanted} RETURNING id, value, tags`;
  const crowded = changed.find(({ tags }) => tags.length > MAX_TAGS);
  if (crowded) throw invalid('addTags', `${crowded.value} would have more than ${MAX_TAGS} tags.`);
  await followTags(db, changed);
  return { changedIds: idsOf(changed), skipped };
}

function setInternalComment(db: TenantDb, assetIds: string[], text: string): Promise<{ id: string }[]> {
  const [tenant, ids] = [sql`${db.tenantId}::uuid`, sql`${assetIds}::uuid[]`];
  if (!text)
    return db.$queryRaw`
      DELETE FROM internal_asset_comments WHERE tenant_id = ${tenant} AND asset_id = ANY(${ids}) RETURNING asset_id AS id`;
  return db.$queryRaw`
    INSERT INTO internal_asset_comments AS c (tenant_id, asset_id, text) SELECT ${tenant}, unnest(${ids}), ${text}
    ON CONFLICT (tenant_id, asset_id) DO UPDATE SET text = excluded.text WHERE c.text <> excluded.text RETURNING asset_id AS id`;
}

/** An asset has one comment for all members, and one for the provider's staff. An empty text removes it. */
export async function setComment(
  tenantDb: TenantDb,
  selection: AssetSelection,
  text: string,
  isShared?: boolean,
): Promise<AssetChange> {
  const db = await lockInventory(tenantDb);
  const { assets, skipped } = await selectAssets(db, selection);
  if (await writesInternally(db, isShared))
    return { changedIds: idsOf(await setInternalComment(db, idsOf(assets), text)), skipped };
  const changed = await db.$queryRaw<{ id: string }[]>`
    UPDATE assets SET comment = nullif(${text}, '') WHERE ${among(db, assets)} AND coalesce(comment, '') <> ${text} RETURNING id`;
  await recordEvents(
    db,
    changed.map(({ id }) => ({ action: 'asset-comment-changed', assetId: id })),
  );
  return { changedIds: idsOf(changed), skipped };
}
