import type { TenantDb } from '@foreshore/db';
import { GAP_CAUSES } from '@foreshore/shared/schemas/coverage';
import { judgedHosts } from '../coverage/hosts.ts';
import { ADDRESS_OF_PORT } from '../coverage/task-gaps.ts';

/** The scanner meant to look at the host, and could not. */
const NOT_REACHED = ['blocked', 'unresolved', 'failed', 'away', 'scanFailed', 'refused', 'address'] as const;

/** For those of some assets whose host could not be checked, the reason. */
export async function doubtsAbout(db: TenantDb, assetIds: string[]): Promise<Map<string, string>> {
  if (assetIds.length === 0) return new Map();
  const assets = await db.$queryRaw<{ id: string; hostId: string | null }[]>`
    SELECT a.id, CASE WHEN a.type = 'port' THEN ${ADDRESS_OF_PORT} ELSE a.id END AS "hostId"
    FROM assets a WHERE a.tenant_id = ${db.tenantId}::uuid AND a.id = ANY(${assetIds}::uuid[])`;
  const hosts = await db.$queryRaw<{ id: string; cause: (typeof NOT_REACHED)[number] }[]>`
    SELECT id, cause FROM (${judgedHosts([db.tenantId], { assetID: assetIds }, 'software')}) hosts
    WHERE cause = ANY(${NOT_REACHED}::text[])`;
  const causes = new Map(hosts.map(({ id, cause }) => [id, cause]));
  return new Map(
    assets.flatMap(({ id, hostId }) => {
      const cause = causes.get(hostId ?? id);
      return cause ? [[id, `The host could not be checked. ${GAP_CAUSES[cause].text}`]] : [];
    }),
  );
}
