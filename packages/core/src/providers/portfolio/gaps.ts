import { type Concern, tenantGaps } from '@foreshore/ledger/coverage';
import { GAP_CAUSES } from '@foreshore/shared/schemas/coverage';
import type { Match, Search } from './matches.ts';
import type { Question } from './question.ts';

export const concernOf = (question?: Question | null): Concern => (question?.kind === 'ports' ? question : 'software');

const hostOf = ({ type, value }: NonNullable<Match['asset']>): string =>
  type === 'port' ? value.replace(/^\[?(.*?)\]?:\d+$/, '$1') : value;

/** Adds a row for each host that was not checked, up to `limit`. Nothing on such a host stays clear. */
export async function withGaps(
  { db, tenantIds }: Search,
  matches: Match[],
  concern: Concern,
  limit?: number,
): Promise<Match[]> {
  const gaps = (await tenantGaps(db, tenantIds, concern, limit)).map((gap) => ({
    ...gap,
    detail: `${GAP_CAUSES[gap.cause].label}. ${gap.reason}`,
  }));
  const hostless = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM tenants t WHERE id = ANY(${tenantIds}::uuid[])
      AND NOT EXISTS (SELECT FROM assets WHERE tenant_id = t.id AND is_root AND type <> 'organization')`;
  // An address speaks for the names on it.
  const listed = gaps.filter(({ cause }) => cause !== 'address');
  const unchecked = [
    ...listed.map(({ tenantId, isInInventory, id, type, value, detail }) => ({
      tenantId,
      asset: isInInventory ? { id, type, value } : null,
      detail: isInInventory ? detail : `${value}: ${detail}`,
    })),
    ...hostless.map(({ id }) => ({ tenantId: id, asset: null, detail: 'There is no root asset to scan.' })),
  ].map((row): Match => ({ ...row, verdict: 'notChecked' }));

  const gapsByHost = new Map(gaps.map((gap) => [`${gap.tenantId} ${gap.value}`, gap]));
  const proven = matches.map((match): Match => {
    const gap = match.verdict === 'clear' && match.asset && gapsByHost.get(`${match.tenantId} ${hostOf(match.asset)}`);
    return gap ? { ...match, verdict: 'notChecked', detail: gap.detail, seenAt: null } : match;
  });
  return [...proven, ...unchecked];
}
