import { isDeepStrictEqual } from 'node:util';
import { type LockedDb, lockInventory, Prisma, takeLock, type TenantDb } from '@foreshore/db';
import { keepingSevereRisks } from '@foreshore/ledger/issues';
import { isProvider } from '@foreshore/ledger/policy';
import { withdrawIssues } from '@foreshore/ledger/queries';
import { recordEvents } from '@foreshore/runtime/events';
import { givenIn, unique } from '@foreshore/shared/collections';
import { conflict, forbidden, invalid } from '@foreshore/shared/errors';
import type { EventAction } from '@foreshore/shared/events';
import {
  acts,
  type NewQuery,
  type QueryChange,
  queryTerms,
  type QueryTerms,
  SAVED_LIMITS,
  type Sharing,
} from '@foreshore/shared/schemas/saved';
import { trialEndOf } from '../../commerce/index.ts';
import { addTag } from '../assets/notes.ts';
import { actOnChanges, isTagReserved, raiseOn } from './act.ts';
import { findQuery } from './read.ts';
import { asSaved, checkTerms, type Saved, sharingOf } from './terms.ts';

/** How widely the caller may share. */
export interface Powers {
  mayShare: boolean;
  mayShareWithAll: boolean;
}

type Standing = Partial<Pick<Saved, 'ownerId' | 'isForAll' | 'isByProvider' | 'originalId' | 'tierItemId'>>;

function requirePower({ mayShare, mayShareWithAll }: Powers, sharing: Sharing): void {
  if (sharing === 'all' && !mayShareWithAll)
    throw forbidden('Only an operator can save or change a query for all customers.');
  if (sharing !== 'private' && !mayShare)
    throw forbidden('Only an editor or an admin can save or change a query that is shared or that acts.');
}

/** Admins read the log, so it says nothing of what a private query is. */
function recordChange(db: TenantDb, action: EventAction, saved: Saved): Promise<void> {
  const { id: queryId, name, query, notify, tag, issue, isForAll } = saved;
  const data = saved.ownerId
    ? { isPrivate: true }
    : { queryId, name, query, notify, tag, issue: issue?.name, isForAll };
  return recordEvents(db, [{ action, data }]);
}

async function store(db: TenantDb, before: Saved | undefined, terms: QueryTerms, standing: Standing): Promise<Saved> {
  const isStarted = before?.isStarted && acts(terms) && before.query === terms.query;
  const data = {
    ...terms,
    ...standing,
    issue: terms.issue ?? Prisma.DbNull,
    ...(!isStarted && { isStarted: false, checkedAt: null, restsUntil: null, problem: null }),
  };
  const saved = asSaved(
    before
      ? await db.savedQuery.update({ where: { id: before.id }, data })
      : await db.savedQuery.create({ data: { ...data, tenantId: db.tenantId } }),
  );
  await recordChange(db, before ? 'saved-query-changed' : 'saved-query-added', saved);
  return saved;
}

/** Applies new terms to what matches already, and tells nobody. Returns why the query cannot act, or null. */
async function takeEffect(db: LockedDb, before: Saved | undefined, saved: Saved): Promise<string | null> {
  const where = { tenantId: db.tenantId, queryId: saved.id };
  if (before?.issue && !saved.issue) await withdrawIssues(db, saved.id, 'The saved query no longer raises an issue.');
  if (!acts(saved)) await db.queryMatch.deleteMany({ where });
  if (!acts(saved) || (await trialEndOf(db))) return null;

  if (!saved.isStarted) await db.queryMatch.updateMany({ where, data: { matchedAt: new Date() } });
  const problem = saved.isStarted ? null : await actOnChanges(db, saved);
  if (problem || !before) return problem;
  const assets = (await db.queryMatch.findMany({ where })).map(({ assetId }) => ({ id: assetId }));
  if (saved.tag && saved.tag !== before.tag) await addTag(db, assets, saved.tag);
  const isRestated = (['name', 'query', 'issue'] as const).some((key) => !isDeepStrictEqual(before[key], saved[key]));
  if (saved.issue && isRestated) await raiseOn(db, saved, saved.issue, assets, { isQuiet: true });
  return null;
}

async function requireRoom(db: TenantDb, ownerId: string | null, name: string, id?: string): Promise<void> {
  const where = { tenantId: db.tenantId, ownerId, originalId: null, tierItemId: null, id: { not: id } };
  const others = await db.savedQuery.findMany({ where, select: { name: true } });
  const kind = ownerId ? 'private' : 'shared';
  if (others.length >= SAVED_LIMITS.queries) throw conflict(`There can be ${SAVED_LIMITS.queries} ${kind} queries.`);
  if (others.some((other) => other.name.toLowerCase() === name.toLowerCase()))
    throw invalid('name', `There is a ${kind} query named ${name} already.`);
}

async function save(
  db: TenantDb,
  powers: Powers,
  before: Saved | undefined,
  { sharing, ...given }: Required<NewQuery>,
): Promise<string> {
  const terms = { ...given, notify: unique(given.notify) };
  requirePower(powers, acts(terms) && sharing === 'private' ? 'shared' : sharing);
  if (acts(terms) && sharing === 'private')
    throw invalid('sharing', 'A query that notifies, tags or raises an issue must be shared.');
  checkTerms(terms);
  const ownerId = sharing === 'private' ? db.actorId : null;
  await requireRoom(db, ownerId, terms.name, before?.id);
  const standing = { ownerId, isForAll: sharing === 'all', isByProvider: await isProvider(db) };
  if (!acts(terms) && !(before && acts(before))) return (await store(db, before, terms, standing)).id;

  const locked = await lockInventory(db);
  if (await isTagReserved(locked, { ...terms, ...standing }))
    throw forbidden(`A standing rule matches the tag ${terms.tag}, so only your provider can add it.`);
  const saved = await store(db, before, terms, standing);
  const problem = await keepingSevereRisks(locked, () => takeEffect(locked, before, saved));
  if (problem) throw invalid('query', problem);
  return saved.id;
}

/** Changes to a tenant's queries take turns. Only those that act need the inventory's lock too. */
const lockQueries = (db: TenantDb): Promise<void> => takeLock(db, `saved-queries ${db.tenantId}`);

async function changeable(db: TenantDb, powers: Powers, id: string): Promise<Saved> {
  await lockQueries(db);
  const saved = await findQuery(db, id);
  if (saved.tierItemId) throw forbidden("This query comes with your provider's tier, and is changed there.");
  if (saved.originalId) throw forbidden('This query comes from your provider, and is changed where it was saved.');
  requirePower(powers, sharingOf(saved));
  return saved;
}

export async function addQuery(db: TenantDb, powers: Powers, given: NewQuery): Promise<string> {
  await lockQueries(db);
  return save(db, powers, undefined, { ...given, sharing: given.sharing ?? (acts(given) ? 'shared' : 'private') });
}

export async function changeQuery(db: TenantDb, powers: Powers, { id, ...change }: QueryChange): Promise<string> {
  const before = await changeable(db, powers, id);
  return save(db, powers, before, { ...queryTerms.parse(before), sharing: sharingOf(before), ...givenIn(change) });
}

async function remove(db: TenantDb, saved: Saved): Promise<void> {
  if (acts(saved)) await withdrawIssues(await lockInventory(db), saved.id, 'The saved query was removed.');
  await db.savedQuery.delete({ where: { id: saved.id } });
  await recordChange(db, 'saved-query-removed', saved);
}

export async function removeQuery(db: TenantDb, powers: Powers, id: string): Promise<void> {
  const saved = await changeable(db, powers, id);
  await (saved.issue ? keepingSevereRisks(await lockInventory(db), () => remove(db, saved)) : remove(db, saved));
}

/** Brings the tenant's copies of the tier's queries, or of those for all customers, into line with their originals. */
export async function copyQueries(
  db: LockedDb,
  link: 'tierItemId' | 'originalId',
  originals: (QueryTerms & { id?: string })[],
): Promise<void> {
  const rows = await db.savedQuery.findMany({ where: { tenantId: db.tenantId, [link]: { not: null } } });
  const copies = rows.map(asSaved);
  for (const copy of copies) if (!originals.some(({ id }) => id === copy[link])) await remove(db, copy);
  for (const original of originals) {
    const terms = queryTerms.parse(original);
    const copy = copies.find((one) => one[link] === original.id);
    if (copy && isDeepStrictEqual(queryTerms.parse(copy), terms)) continue;
    await takeEffect(db, copy, await store(db, copy, terms, { [link]: original.id, isByProvider: true }));
  }
}
