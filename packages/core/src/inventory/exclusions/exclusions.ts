import { type Exclusion, likeEscaped, lockInventory, type TenantDb } from '@foreshore/db';
import { requireUnlocked } from '@foreshore/ledger/policy';
import { applyScanPolicy } from '@foreshore/ledger/schedule';
import { recordEvents } from '@foreshore/runtime/events';
import { conflict, invalid, notFound } from '@foreshore/shared/errors';
import { type ExclusionKind, exclusionMatcher } from '@foreshore/shared/exclusions';
import { offsetOf, type Page, parseOrder, toPage } from '@foreshore/shared/schemas/common';
import {
  type ExclusionQuery,
  type ExclusionView,
  MAX_EXCLUSIONS,
  type NewExclusion,
} from '@foreshore/shared/schemas/roots';
import { plural } from '@foreshore/shared/text';
import { canonicalAddress, canonicalRange } from '@foreshore/shared/values/addresses';
import { canonicalName, lineageOf } from '@foreshore/shared/values/names';

const NAME = { read: canonicalName, problem: 'Enter a domain name, such as legacy.example.com.' };

const FORMS: Record<ExclusionKind, { read: (text: string) => string | undefined; problem: string }> = {
  name: NAME,
  subtree: NAME,
  address: { read: canonicalAddress, problem: 'Value must be a valid IPv4 or IPv6 address.' },
  range: { read: canonicalRange, problem: 'Invalid CIDR format' },
};

/** Returns how to describe an exclusion. One that matches nothing may be mistyped, and then protects nothing. */
async function describer(db: TenantDb): Promise<(exclusion: Exclusion) => ExclusionView> {
  const excluded = await db.asset.findMany({
    where: { tenantId: db.tenantId, isExcluded: true, type: { in: ['domain', 'ipv4', 'ipv6', 'cidr'] } },
    select: { type: true, value: true },
  });
  const names = new Set(excluded.filter(({ type }) => type === 'domain').map(({ value }) => value));
  const subtrees = new Set([...names].flatMap(lineageOf));
  const addresses = excluded.filter(({ type }) => type !== 'domain');

  function hasMatches(rule: Exclusion): boolean {
    if (rule.kind === 'name' || rule.kind === 'subtree')
      return (rule.kind === 'name' ? names : subtrees).has(rule.value);
    return addresses.some(exclusionMatcher([rule]));
  }
  return (exclusion) => ({ ...exclusion, hasMatches: hasMatches(exclusion) });
}

export async function listExclusions(db: TenantDb, query: ExclusionQuery): Promise<Page<ExclusionView>> {
  const contains = likeEscaped(query.valueIncludes?.toLowerCase() ?? '');
  const where = { tenantId: db.tenantId, value: { contains } };
  const { field, direction } = parseOrder(query.orderBy);
  const orderBy = [{ [field]: direction }, { id: direction }];
  const rows = await db.exclusion.findMany({ where, orderBy, skip: offsetOf(query), take: query.size });
  return toPage(rows.map(await describer(db)), query, await db.exclusion.count({ where }));
}

/** It holds from the moment that this returns. */
export async function addExclusion(
  tenantDb: TenantDb,
  { kind, value: text, reason }: NewExclusion,
): Promise<ExclusionView> {
  const { tenantId } = tenantDb;
  const value = FORMS[kind].read(text);
  if (!value) throw invalid('value', FORMS[kind].problem);
  if (kind === 'name' && text.trim().startsWith('*.'))
    throw invalid('value', `To exclude every name under ${value}, exclude it as a subtree.`);
  const db = await lockInventory(tenantDb);
  await requireUnlocked(db, 'scope');
  if (await db.exclusion.count({ where: { tenantId, kind, value } })) throw conflict(`${value} is excluded already.`);
  if ((await db.exclusion.count({ where: { tenantId } })) >= MAX_EXCLUSIONS)
    throw conflict(`There can be at most ${plural(MAX_EXCLUSIONS, 'exclusion')}. Use subtrees and ranges.`);

  const exclusion = await db.exclusion.create({ data: { tenantId, kind, value, reason: reason || null } });
  await recordEvents(db, [{ action: 'exclusion-added', data: { kind, value, reason } }]);
  await applyScanPolicy(db, { exclusion });
  return (await describer(db))(exclusion);
}

export async function removeExclusion(tenantDb: TenantDb, id: string): Promise<ExclusionView> {
  const where = { tenantId: tenantDb.tenantId, id };
  const db = await lockInventory(tenantDb);
  await requireUnlocked(db, 'scope');
  const exclusion = await db.exclusion.findUnique({ where });
  if (!exclusion) throw notFound('Exclusion');
  const removed = (await describer(db))(exclusion);
  await db.exclusion.delete({ where });
  await recordEvents(db, [{ action: 'exclusion-removed', data: { kind: exclusion.kind, value: exclusion.value } }]);
  await applyScanPolicy(db, { exclusion });
  return removed;
}
