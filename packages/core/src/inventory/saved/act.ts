import type { LockedDb } from '@foreshore/db';
import { alertIdOf, endIssues, raiseIssues } from '@foreshore/ledger/queries';
import type { NotPresent } from '@foreshore/ledger/sightings';
import { recordEvents } from '@foreshore/runtime/events';
import { hostLabel } from '@foreshore/shared/hostnames';
import type { RaisedIssue } from '@foreshore/shared/schemas/saved';
import type { SearchHit } from '@foreshore/shared/schemas/search';
import { scoreFor } from '../../triage/findings/formats/scan.ts';
import { addTag, reservedTags } from '../assets/notes.ts';
import { idsOf } from '../assets/selection.ts';
import { assetViews } from '../assets/view.ts';
import { asHits } from '../search/hits.ts';
import { type Change, changesOf } from './changes.ts';
import { endingsOf } from './endings.ts';
import { type Saved, TOO_MANY } from './terms.ts';

const REWRITTEN = { state: 'withdrawn', reason: 'The saved query was changed, and no longer matches it.' } as const;

const hitsOf = async (db: LockedDb, assets: { id: string }[]): Promise<SearchHit[]> =>
  assets.length === 0 ? [] : asHits(db, await assetViews(db, idsOf(assets), false));

function evidenceOf({ query }: Saved, { service, title, products }: SearchHit): string {
  const software = products.map(({ name, version }) => `${name} ${version}`.trim()).join(', ');
  const facts = { 'It matches': query, Service: service, 'Page title': title, Software: software };
  return Object.entries(facts)
    .flatMap(([label, value]) => (value ? `${label}: ${value}` : []))
    .join('\n');
}

/** Raises the query's issue on assets that match, or brings it up to date. */
export async function raiseOn(
  db: LockedDb,
  saved: Saved,
  { name, rating, solution }: RaisedIssue,
  assets: { id: string; issueId?: string | null }[],
  options: { isQuiet: boolean },
): Promise<void> {
  if (assets.length === 0) return;
  const issue = {
    name,
    score: scoreFor(rating),
    description: `The asset matches the saved query "${saved.name}". The issue closes when it no longer does.`,
    solution: solution || 'Remove what the evidence shows, or accept the risk if it is meant to be there.',
  };
  // Only a later scan is a new sighting, which undoes a person's "fixed".
  const newIds = new Set(idsOf(assets.filter(({ issueId }) => issueId === null)));
  const matches = (await hitsOf(db, assets)).map((hit) => ({
    asset: hit,
    label: hostLabel(hit, hit.hostnames),
    evidence: evidenceOf(saved, hit),
    seenAt: newIds.has(hit.id) ? new Date() : hit.lastSeenAt,
  }));
  await raiseIssues(db, { ...saved, issue }, matches, options);
}

/** Whether the tier keeps the query's tag for the provider, who did not save it. */
export const isTagReserved = async (
  db: LockedDb,
  { tag, isByProvider }: Pick<Saved, 'tag' | 'isByProvider'>,
): Promise<boolean> =>
  tag !== null && !isByProvider && (await reservedTags(db)).some((one) => one.toLowerCase() === tag.toLowerCase());

async function begin(db: LockedDb, saved: Saved, assets: Change[], now: number): Promise<void> {
  if (assets.length === 0) return;
  const { id: queryId, name, notify, tag, isStarted } = saved;
  await db.$executeRaw`
    INSERT INTO query_matches (tenant_id, query_id, asset_id, matched_at)
    SELECT ${db.tenantId}::uuid, ${queryId}::uuid, unnest(${idsOf(assets)}::uuid[]), ${new Date(now)}`;
  if (tag && !(await isTagReserved(db, saved))) await addTag(db, assets, tag);
  if (!isStarted || notify.length === 0) return;
  await recordEvents(
    db,
    (await hitsOf(db, assets)).map(({ id, service }) => ({
      action: 'query-matched',
      assetId: id,
      data: { queryId, name, service, notify, alertId: alertIdOf(queryId) },
    })),
  );
}

async function end(db: LockedDb, saved: Saved, left: Change[], now: number): Promise<void> {
  if (left.length === 0) return;
  const endings = saved.isStarted
    ? await endingsOf(db, saved, left, now)
    : new Map<string, NotPresent>(left.map(({ id }) => [id, REWRITTEN]));
  const endedIds = [...endings].flatMap(([id, { state }]) => (state === 'unknown' ? [] : id));
  await db.$executeRaw`
    DELETE FROM query_matches
    WHERE tenant_id = ${db.tenantId}::uuid AND query_id = ${saved.id}::uuid AND asset_id = ANY(${endedIds}::uuid[])`;
  const looks = left.flatMap(({ id, issueId }) => {
    const ending = endings.get(id);
    return issueId && ending ? { ...ending, issueId } : [];
  });
  await endIssues(db, saved.id, looks);
}

/**
 * Acts on the matches that have begun and ended since the last check. The first check tags and raises issues too, and
 * tells nobody. Returns why it could not act, or null.
 */
export async function actOnChanges(db: LockedDb, saved: Saved): Promise<string | null> {
  const now = Date.now();
  const changes = await changesOf(db, saved, now);
  if (changes) {
    const only = (...kinds: Change['change'][]): Change[] => changes.filter(({ change }) => kinds.includes(change));
    await end(db, saved, only('left'), now);
    await begin(db, saved, only('new'), now);
    if (saved.issue) await raiseOn(db, saved, saved.issue, only('new', 'seen'), { isQuiet: !saved.isStarted });
  }
  const problem = changes ? null : TOO_MANY;
  await db.savedQuery.update({
    where: { id: saved.id },
    data: { isStarted: saved.isStarted || !problem, checkedAt: new Date(now), problem },
  });
  return problem;
}
