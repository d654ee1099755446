import type { SystemDb } from '@foreshore/db/system';
import { invalid } from '@foreshore/shared/errors';
import { offsetOf, type Page, toPage } from '@foreshore/shared/schemas/common';
import { authorisation, type visitQuery, type VisitView } from '@foreshore/shared/schemas/operator';
import { ago, days, hours } from '@foreshore/shared/time';
import { canonicalAddress } from '@foreshore/shared/values/addresses';
import type { z } from 'zod';

const RETENTION = days(90);

/** Covers a probe's running time, and a complainant's clock being off. */
const TOLERANCE = hours(1);

/** Who scanned an address, when, and on whose authority. */
export async function listVisits(db: SystemDb, query: z.output<typeof visitQuery>): Promise<Page<VisitView>> {
  const address = canonicalAddress(query.address);
  if (!address) throw invalid('address', 'Value must be a valid IPv4 or IPv6 address.');
  const at = query.at?.getTime();
  const where = {
    address,
    ...(at !== undefined && { firstAt: { lte: new Date(at + TOLERANCE) }, lastAt: { gte: new Date(at - TOLERANCE) } }),
  };
  const visits = await db.visit.findMany({
    where,
    orderBy: [{ hour: 'desc' }, { tenantId: 'asc' }, { rootValue: 'asc' }],
    skip: offsetOf(query),
    take: query.size,
  });
  const ids = { in: visits.map(({ tenantId }) => tenantId) };
  const present = await db.tenant.findMany({ where: { id: ids }, select: { id: true, name: true } });
  const recorded = await db.scanAuthority.groupBy({ by: ['tenantId', 'tenantName'], where: { tenantId: ids } });
  const nameOf = (id: string): string =>
    present.find((tenant) => tenant.id === id)?.name ??
    `${recorded.find(({ tenantId }) => tenantId === id)?.tenantName ?? id} (deleted)`;
  const rows = visits.map((visit) => ({
    ...visit,
    tenant: { id: visit.tenantId, name: nameOf(visit.tenantId) },
    authorisation: authorisation.parse(visit.authorisation),
  }));
  return toPage(rows, query, await db.visit.count({ where }));
}

export async function pruneVisits(db: SystemDb): Promise<void> {
  await db.visit.deleteMany({ where: { hour: { lt: ago(RETENTION) } } });
}
