import { likeEscaped } from '@foreshore/db';
import type { SystemDb } from '@foreshore/db/system';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import type { authorityQuery, ScanAuthorityView } from '@foreshore/shared/schemas/customers';
import type { z } from 'zod';

const SEARCHED = ['rootValue', 'tenantName', 'externalId', 'authorisedBy', 'contractReference'] as const;

/** Who allowed which root to be scanned, and when, in every tenant that there has been. Newest first. */
export async function listAuthorities(
  db: SystemDb,
  query: z.output<typeof authorityQuery>,
): Promise<Page<ScanAuthorityView>> {
  const text = { contains: likeEscaped(query.valueIncludes ?? ''), mode: 'insensitive' } as const;
  const where = { tenantId: query.tenantID, OR: SEARCHED.map((field) => ({ [field]: text })) };
  const authorities = await db.scanAuthority.findMany({
    where,
    orderBy: [{ startedAt: 'desc' }, { id: 'asc' }],
    skip: offsetOf(query),
    take: query.size,
  });
  const present = await db.tenant.findMany({
    where: { id: { in: authorities.map(({ tenantId }) => tenantId) } },
    select: { id: true },
  });
  const rows = authorities.map(({ tenantId, tenantName, externalId, ...authority }) => ({
    ...authority,
    tenant: { id: tenantId, name: tenantName, externalId, isDeleted: !present.some(({ id }) => id === tenantId) },
  }));
  return toPage(rows, query, await db.scanAuthority.count({ where }));
}
