import { randomUUID } from 'node:crypto';
import { takeLock, type Transaction } from '@foreshore/db';
import { inSystem, systemDb } from '@foreshore/db/system';
import { checkTimeZone, getDefaultPolicy } from '@foreshore/ledger/policy';
import type { Runtime } from '@foreshore/runtime';
import { unique } from '@foreshore/shared/collections';
import { conflict, notFound } from '@foreshore/shared/errors';
import { applyTiersJob } from '@foreshore/shared/jobs/customers';
import {
  MAX_TIERS,
  type newTier,
  tier as tierView,
  type tierChange,
  type TierTerms,
  type TierView,
} from '@foreshore/shared/schemas/tiers';
import { plural } from '@foreshore/shared/text';
import type { z } from 'zod';
import { checkTerms } from '../../inventory/saved/index.ts';
import { requireKnownChecks } from '../../query/index.ts';
import { checkedRule } from '../../triage/rules/index.ts';

/** An archived customer is not counted. */
async function viewsOf(db: Transaction, id?: string): Promise<TierView[]> {
  const inheritedPolicy = (await getDefaultPolicy(db)).effective;
  const tiers = await db.tier.findMany({
    where: { id },
    include: { customers: { where: { tenant: { archivedAt: null } }, select: { tenantId: true } } },
    orderBy: { name: 'asc' },
  });
  return tiers.map((tier) => tierView.parse({ ...tier, inheritedPolicy, customersCount: tier.customers.length }));
}

async function viewOf(db: Transaction, id: string): Promise<TierView> {
  const [view] = await viewsOf(db, id);
  if (!view) throw notFound('Tier');
  return view;
}

export const listTiers = ({ database }: Runtime): Promise<TierView[]> => viewsOf(systemDb(database));

/** Copies are matched to their item by its id, so each item needs one of its own. */
const withIds = <Item extends { id?: string }>(items: Item[]): Item[] =>
  items.map((item, index) => {
    const isFirst = item.id && items.findIndex(({ id }) => id === item.id) === index;
    return { ...item, id: isFirst ? item.id?.toLowerCase() : randomUUID() };
  });

/** Checks what is given of a tier, and returns it as it is stored. */
async function columnsOf(db: Transaction, terms: Partial<TierTerms>, id?: string): Promise<Partial<TierTerms>> {
  const { name, policy, rules, reports, queries, locks } = terms;
  await takeLock(db, 'tiers');
  const others = await db.tier.findMany({ where: { id: { not: id } }, select: { name: true } });
  if (others.length >= MAX_TIERS) throw conflict(`There can be ${MAX_TIERS} tiers.`);
  if (others.some((other) => other.name.toLowerCase() === name?.toLowerCase()))
    throw conflict(`There is a tier named ${name} already.`);
  if (policy?.timeZone) await checkTimeZone(db, policy.timeZone);
  for (const rule of rules ?? []) rule.alertId = (await checkedRule(db, rule)).definitionId;
  for (const saved of queries ?? []) {
    checkTerms(saved);
    await requireKnownChecks(db, [], saved.query);
  }
  return {
    ...terms,
    rules: rules && withIds(rules),
    reports: reports && withIds(reports),
    queries: queries && withIds(queries),
    locks: locks && unique(locks),
  };
}

export const createTier = (
  { database }: Runtime,
  actorId: string,
  terms: z.output<typeof newTier>,
): Promise<TierView> =>
  inSystem(database, actorId, async (db) => {
    const { id } = await db.tier.create({ data: { ...(await columnsOf(db, terms)), name: terms.name } });
    return viewOf(db, id);
  });

/** Locks, approvals and alerts hold at once. Due dates, rules, reports and queries follow in the background. */
export async function changeTier(
  { database, jobs }: Runtime,
  actorId: string,
  { id, ...terms }: z.output<typeof tierChange>,
): Promise<TierView> {
  const tier = await inSystem(database, actorId, async (db) => {
    const data = { ...(await columnsOf(db, terms, id)), version: { increment: 1 } };
    await db.tier.updateMany({ where: { id }, data });
    return viewOf(db, id);
  });
  await jobs.enqueue(applyTiersJob, {});
  return tier;
}

export const removeTier = ({ database }: Runtime, actorId: string, id: string): Promise<void> =>
  inSystem(database, actorId, async (db) => {
    await db.customerRecord.updateMany({
      where: { tierId: id, tenant: { archivedAt: { not: null } } },
      data: { tierId: null },
    });
    const count = await db.customerRecord.count({ where: { tierId: id } });
    if (count > 0) throw conflict(`Move its ${plural(count, 'customer')} to another tier first.`);
    if ((await db.tier.deleteMany({ where: { id } })).count === 0) throw notFound('Tier');
  });
