import type { TenantDb } from '@foreshore/db';
import type { KnownFor } from '@foreshore/shared/scanning/known';
import type { Subject } from '@foreshore/shared/scanning/subject';
import { sparedHosts } from './names.ts';

export async function knownOfOrigins(db: TenantDb, subjects: Subject[]): Promise<KnownFor<'origin'>[]> {
  const { tenantId } = db;
  const spared = await sparedHosts(db, subjects[0]?.asset.id);
  const records = await db.cloudRecord.findMany({
    where: { tenantId, name: { in: subjects.map(({ asset }) => asset.value) } },
  });
  const issues = await db.issue.findMany({
    where: {
      tenantId,
      assetId: { in: subjects.map(({ asset }) => asset.id) },
      definitionId: 'exposed-origin',
      closedAt: null,
    },
    select: { assetId: true },
  });
  return subjects.map(({ asset, target }) => ({
    ...spared,
    isOrigin: records.some(({ name, origins }) => name === asset.value && origins.includes(target)),
    hasIssue: issues.some(({ assetId }) => assetId === asset.id),
  }));
}
