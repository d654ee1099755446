import { type LockedDb, rowsOf, sql, type Sql } from '@foreshore/db';
import { entryNamed } from '@foreshore/scanner/technologies';
import { chunks, groupBy, unique, uniqueBy } from '@foreshore/shared/collections';
import type { Detected, Setting } from '@foreshore/shared/scanning/facts';
import {
  isApplianceOrApplication,
  type Match,
  matcherFor,
  mayBePackaged,
  type Product,
} from '../vulnerabilities/index.ts';
import { awaitedDistributions } from './held.ts';

export interface BuildMatch extends Match {
  buildId: string;
  /** It raises no issue until its distribution's feed has had its try. */
  isHeld: boolean;
}

interface StoredBuild {
  id: string;
  technologyId: string;
  name: string;
  version: string;
  cpe: string | null;
  setting: Setting;
}

const productOf = ({ name, cpe }: StoredBuild): Product =>
  entryNamed(name) ?? { name, cpes: cpe ? [cpe.slice(2)] : [] };

const keyOf = ({ buildId, definitionId }: Omit<BuildMatch, 'isHeld'>): string => `${buildId} ${definitionId}`;
const contentOf = ({ confidence, fixedIn, reason, isHeld, score, covers = [] }: BuildMatch): string =>
  `${confidence} ${fixedIn} ${isHeld} ${score ?? ''} ${covers.join()} ${reason}`;

async function storeMatches(db: LockedDb, fresh: BuildMatch[], gone: BuildMatch[]): Promise<void> {
  const tenant = sql`${db.tenantId}::uuid`;
  if (gone.length > 0) {
    await db.$executeRaw`
      DELETE FROM build_matches USING ${rowsOf(gone, { buildId: 'uuid', definitionId: 'text' })}
      WHERE tenant_id = ${tenant} AND build_id = "buildId" AND definition_id = "definitionId"`;
  }
  for (const part of chunks(fresh, 10_000)) {
    const given = rowsOf(part, {
      buildId: 'uuid',
      definitionId: 'text',
      location: 'text',
      confidence: 'confidence',
      fixedIn: 'text',
      reason: 'text',
      isHeld: 'bool',
      score: 'float8',
      covers: 'text[]',
    });
    await db.$executeRaw`
      INSERT INTO build_matches (tenant_id, build_id, definition_id, location, confidence, fixed_in, reason, is_held, score, covers)
      SELECT ${tenant}, "buildId", "definitionId", location, confidence, "fixedIn", reason, "isHeld", score, coalesce(covers, '{}')
      FROM ${given}
      ON CONFLICT (tenant_id, build_id, definition_id) DO UPDATE
      SET confidence = excluded.confidence, fixed_in = excluded.fixed_in, reason = excluded.reason, is_held = excluded.is_held,
          score = excluded.score, covers = excluded.covers`;
  }
  if (fresh.length > 0)
    await db.$executeRaw`SELECT publish_cves(${unique(fresh.map(({ definitionId }) => definitionId))}::text[])`;
}

/** Judges the builds that meet a condition on `builds b`. Returns the matches that are new or changed, and those that ended. */
export async function matchBuilds(db: LockedDb, condition: Sql): Promise<{ fresh: BuildMatch[]; gone: BuildMatch[] }> {
  const tenant = sql`${db.tenantId}::uuid`;
  const builds = await db.$queryRaw<StoredBuild[]>`
    SELECT b.id, t.id AS "technologyId", t.name, t.version, t.cpe, b.setting
    FROM builds b JOIN technologies t ON t.tenant_id = b.tenant_id AND t.id = b.technology_id
    WHERE b.tenant_id = ${tenant} AND ${condition}`;
  const judgeable = builds.filter(({ name, version }) => version !== '' || isApplianceOrApplication(name));
  // Asked before the feeds' data is read, so that a feed which counts as landed is in that data.
  const isAwaited = await awaitedDistributions(db);
  let fresh: BuildMatch[] = [];
  let gone: BuildMatch[] = [];

  for (const [first, ...others] of groupBy(judgeable, ({ name }) => name).values()) {
    if (!first) continue;
    const product = productOf(first);
    const judge = await matcherFor(db, product);
    const judged = [first, ...others].map((build) => ({
      ...build,
      ...judge({ ...build.setting, version: build.version }),
    }));
    const stored = await db.$queryRaw<BuildMatch[]>`
      SELECT build_id AS "buildId", definition_id AS "definitionId", location, confidence, fixed_in AS "fixedIn", reason,
             is_held AS "isHeld", score, covers
      FROM build_matches WHERE tenant_id = ${tenant} AND build_id = ANY(${judged.map(({ id }) => id)}::uuid[])`;

    const raised = new Set(stored.filter(({ isHeld }) => !isHeld).map(keyOf));
    const current = judged.flatMap(({ id, setting, matches }) =>
      matches.map((match): BuildMatch => {
        const own = { ...match, buildId: id };
        const isPackaged = setting.distribution !== undefined || mayBePackaged(product, setting);
        const mayBeRefuted = isPackaged && isAwaited(setting.distribution);
        return { ...own, isHeld: mayBeRefuted && !raised.has(keyOf(own)) };
      }),
    );
    const contents = new Map(stored.map((match) => [keyOf(match), contentOf(match)]));
    const keys = new Set(current.map(keyOf));
    fresh = fresh.concat(current.filter((match) => contents.get(keyOf(match)) !== contentOf(match)));
    gone = gone.concat(stored.filter((match) => !keys.has(keyOf(match))));

    const supports = uniqueBy(judged, ({ technologyId }) => technologyId).map(({ technologyId, support }) => ({
      technologyId,
      ...support,
    }));
    await db.$executeRaw`
      UPDATE technologies SET end_of_support = "endsOn", is_end_of_life = "hasEnded"
      FROM ${rowsOf(supports, { technologyId: 'uuid', endsOn: 'date', hasEnded: 'bool' })}
      WHERE tenant_id = ${tenant} AND id = "technologyId" AND (end_of_support, is_end_of_life) IS DISTINCT FROM ("endsOn", "hasEnded")`;
  }
  await storeMatches(db, fresh, gone);
  return { fresh, gone };
}

const identityOf = ({ name, version, setting }: Detected): string => JSON.stringify([name, version, setting]);

/** Stores and judges the builds that are new to the tenant. Returns how to find the id of any of them. */
export async function ensureBuilds(db: LockedDb, found: Detected[]): Promise<(detected: Detected) => string> {
  const tenant = sql`${db.tenantId}::uuid`;
  const given = rowsOf(
    uniqueBy(found, identityOf).map((detected) => ({ ...detected, identity: identityOf(detected) })),
    { identity: 'text', name: 'text', version: 'text', cpe: 'text', category: 'text', setting: 'jsonb' },
  );
  const joined = sql`${given} JOIN technologies t ON t.tenant_id = ${tenant} AND t.name = given.name AND t.version = given.version`;
  const lookUp = async (): Promise<Map<string, string>> => {
    const rows = await db.$queryRaw<{ identity: string; id: string }[]>`
      SELECT identity, b.id FROM ${joined}
      JOIN builds b ON b.tenant_id = ${tenant} AND b.technology_id = t.id AND b.setting = given.setting`;
    return new Map(rows.map(({ identity, id }) => [identity, id]));
  };

  let ids = found.length > 0 ? await lookUp() : new Map<string, string>();
  if (found.some((detected) => !ids.has(identityOf(detected)))) {
    await db.$executeRaw`
      INSERT INTO technologies (tenant_id, name, version, cpe, categories)
      SELECT ${tenant}, name, version, cpe, ARRAY[category] FROM ${given} ON CONFLICT DO NOTHING`;
    const added = await db.$queryRaw<{ id: string }[]>`
      INSERT INTO builds (tenant_id, technology_id, setting) SELECT ${tenant}, t.id, setting FROM ${joined}
      ON CONFLICT DO NOTHING RETURNING id`;
    await matchBuilds(db, sql`b.id = ANY(${added.map(({ id }) => id)}::uuid[])`);
    ids = await lookUp();
  }
  return (detected) => ids.get(identityOf(detected)) ?? '';
}
