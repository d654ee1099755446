import type { Transaction } from '@foreshore/db';
import { unique } from '@foreshore/shared/collections';
import { fixesFeedOf } from '@foreshore/shared/schemas/feeds';
import { DISTRIBUTIONS } from '../vulnerabilities/index.ts';

// A distribution's feed can refute what NVD says of its builds. While that feed is being fetched, their new matches are held back.

/** Returns how to tell whether a distribution's feed has yet to have its try. A build that names none waits for them all. */
export async function awaitedDistributions(db: Transaction): Promise<(distribution?: string | null) => boolean> {
  const feeds = await db.$queryRaw<{ name: string }[]>`SELECT name FROM awaited_feeds`;
  const isAwaited = (distribution: string): boolean => feeds.some(({ name }) => name === fixesFeedOf(distribution));
  return (distribution) =>
    DISTRIBUTIONS.filter(({ name }) => name === (distribution ?? name)).some(
      ({ name, rebuilds }) => isAwaited(name) || (rebuilds !== undefined && isAwaited(rebuilds)),
    );
}

/** The tenants with matches that were held back for a feed that has now had its try. */
export async function tenantsWithReleasedMatches(system: Transaction): Promise<string[]> {
  const held = await system.$queryRaw<{ tenantId: string; distribution: string | null }[]>`
    SELECT DISTINCT b.tenant_id AS "tenantId", b.setting ->> 'distribution' AS distribution
    FROM build_matches m JOIN builds b ON b.tenant_id = m.tenant_id AND b.id = m.build_id WHERE m.is_held`;
  if (held.length === 0) return [];
  const isAwaited = await awaitedDistributions(system);
  return unique(held.filter(({ distribution }) => !isAwaited(distribution)).map(({ tenantId }) => tenantId));
}
