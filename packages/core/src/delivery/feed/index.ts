import { toOcsf } from '@foreshore/connectors/siem';
import { and, sql, type TenantDb } from '@foreshore/db';
import { type Runtime, VERSION } from '@foreshore/runtime';
import { invalid } from '@foreshore/shared/errors';
import { hostLabel } from '@foreshore/shared/hostnames';
import type { FeedPage, FeedQuery, OcsfFeedPage } from '@foreshore/shared/schemas/change-feed';
import { changeCondition, changeViews } from '../../inventory/changes/index.ts';
import { readQuery } from '../../query/read.ts';
import { consoleLink } from '../mail/index.ts';
import { findingsOf, matcherOf } from '../webhooks/index.ts';

const BEGINNING = '0';

interface Place {
  id: string;
  position: bigint;
  createdAt: Date;
}

/** The time tells another tenant's cursor, or one from after the backup that was restored, from one that is good here. */
const cursorAt = ({ position, createdAt }: Omit<Place, 'id'>): string => `${position}-${createdAt.getTime()}`;

async function positionOf(db: TenantDb, cursor: string): Promise<bigint> {
  if (cursor === BEGINNING) return 0n;
  const position = BigInt(/^\d{1,18}(?=-)/.exec(cursor)?.[0] ?? 0);
  const event = await db.event.findFirst({ where: { tenantId: db.tenantId, feedPosition: position } });
  if (event && cursorAt({ ...event, position }) === cursor) return position;
  throw invalid(
    'cursor',
    "This cursor is not from this tenant's feed, or a backup from before it has been restored. Leave it out, and give start.",
  );
}

/** The changes after a cursor, in the order in which they entered the feed. Issues and assets are given as they are now. */
export async function readFeed(
  db: TenantDb,
  { query = '', subject, start, size, ...given }: FeedQuery,
): Promise<FeedPage> {
  const cursor = given.cursor || BEGINNING;
  readQuery(query, 'issues');
  const condition = and(
    changeCondition(db, { subject }, { withDepartures: true }),
    sql`e.feed_position > ${await positionOf(db, cursor)}::bigint`,
    start && sql`e.created_at >= ${start}`,
  );
  const places = await db.$queryRaw<Place[]>`
    SELECT e.id::text, e.feed_position AS position, e.created_at AS "createdAt" FROM events e
    WHERE ${condition} ORDER BY e.feed_position LIMIT ${size + 1}`;
  const page = places.slice(0, size);
  const ids = page.map(({ id }) => id);

  const views = (await changeViews(db, ids)).toSorted((one, other) => ids.indexOf(one.id) - ids.indexOf(other.id));
  const kept = views.filter(await matcherOf(db, query, views));
  const findings = await findingsOf(
    db,
    kept.flatMap(({ issue }) => issue?.id ?? []),
  );
  const last = page.at(-1);
  return {
    changes: kept.map((change) => ({ ...change, issue: findings.get(change.issue?.id ?? '') ?? null })),
    cursor: last ? cursorAt(last) : cursor,
    hasMore: places.length > size,
  };
}

export async function readFeedAsOcsf(db: TenantDb, { settings }: Runtime, query: FeedQuery): Promise<OcsfFeedPage> {
  const { changes, ...place } = await readFeed(db, query);
  const tenant = await db.tenant.findUniqueOrThrow({ where: { id: db.tenantId }, select: { id: true, name: true } });
  const events = changes.map(({ id, action, text, asset, hostnames, issue, createdAt }) => {
    const host = hostLabel(asset, hostnames);
    const path = issue ? `/issues/all/${issue.id}` : `/assets/all/${asset.id}`;
    const event = {
      id: `${tenant.id}-${id}`,
      time: createdAt.toISOString(),
      ...(issue ? { text: issue.name, detail: `on ${host}. ${text}` } : { text: host, detail: text }),
      url: consoleLink(settings, path, { tenant: tenant.id }),
      asset,
      hostnames,
      issue,
    };
    return toOcsf(action.replace('-', '.'), event, { tenant, version: VERSION });
  });
  return { ...place, events };
}
