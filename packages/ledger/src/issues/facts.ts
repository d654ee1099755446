import { type LockedDb, Prisma, sql, type Sql } from '@foreshore/db';
import type { Evidence, Facts, Standing } from './derive.ts';
import { type ActiveRule, activeRules } from './rule-conditions.ts';

/** Issues of which all the facts are the same. */
export interface Alike {
  facts: Facts;
  count: number;
  /** As Postgres writes an array. They only travel back, and a bulk action can have a million. */
  ids: string;
}

export interface Scope {
  /** On `issues i`. */
  where: Sql;
  newIds?: string[];
  /** Passes over the issues that neither a rule, nor the clock, nor their definition would change. */
  onlyStale?: boolean;
}

interface Row extends Standing, Evidence, Omit<Alike, 'facts'>, Pick<Facts, 'isNew' | 'closedAt'> {
  baseScore: number;
  isListed: boolean;
  matchedStatusRule: string | null;
  matchedRatingRule: string | null;
}

function firstMatch(rules: ActiveRule[]): Sql {
  const cases = rules.map(({ id, condition }) => sql`WHEN ${condition} THEN ${id}::uuid`);
  return cases.length > 0 ? sql`CASE ${Prisma.join(cases, ' ')} END` : sql`NULL::uuid`;
}

const IS_STALE = sql`
  i.accepted_until <= now() OR i.is_kev <> i.is_listed
  OR i.rating_rule_id IS DISTINCT FROM i.matched_rating_rule OR i.rating_rule_id IS NULL AND i.score <> i.base_score
  OR i.decision IS NULL AND i.closed_at IS NULL AND i.status_rule_id IS DISTINCT FROM i.matched_status_rule`;

/** Once no place has it, the last one to lose it says why. */
const EVIDENCE = sql`
  SELECT bool_or(state IN ('present', 'unknown')) IS NOT FALSE AS is_present, max(checked_at) AS checked_at,
         (array_agg(state::text ORDER BY since DESC, state DESC))[1] AS state,
         (array_agg(reason ORDER BY since DESC, state DESC))[1] AS reason
  FROM sightings WHERE tenant_id = i.tenant_id AND issue_id = i.id`;

/** Reads what `derive` needs. Most issues are alike in that, so a million of them come to a few hundred rows. */
export async function readFacts(db: LockedDb, { where, newIds = [], onlyStale = false }: Scope): Promise<Alike[]> {
  const rules = await activeRules(db);
  const rows = await db.$queryRaw<Row[]>`
    SELECT i.status, i.decision, i.accepted_until AS "acceptedUntil", i.status_rule_id AS "statusRuleId",
           i.closed_reason AS "closedReason", i.score, i.is_kev AS "isKev", i.rating_rule_id AS "ratingRuleId",
           i.closed_at AS "closedAt", i.id IN (SELECT unnest(${newIds}::uuid[])) AS "isNew",
           i.base_score AS "baseScore", i.is_listed AS "isListed",
           i.matched_status_rule AS "matchedStatusRule", i.matched_rating_rule AS "matchedRatingRule",
           CASE WHEN e.is_present THEN 'present' ELSE e.state END AS state, CASE WHEN NOT e.is_present THEN e.reason END AS reason,
           (CASE WHEN e.is_present THEN i.last_seen_at ELSE e.checked_at END > i.decided_at) IS TRUE AS "isAfterDecision",
           count(*)::int AS count, array_agg(i.id)::text AS ids
    FROM (
      SELECT i.*, coalesce(i.own_score, d.score) AS base_score, d.kev IS NOT NULL AS is_listed,
             ${firstMatch(rules.filter(({ action }) => action !== 'rerate'))} AS matched_status_rule,
             ${firstMatch(rules.filter(({ action }) => action === 'rerate'))} AS matched_rating_rule
      FROM issues i JOIN definitions d ON d.id = i.definition_id WHERE i.tenant_id = ${db.tenantId}::uuid AND (${where})
    ) i, LATERAL (${EVIDENCE}) e
    WHERE ${onlyStale ? IS_STALE : sql`true`}
    GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17`;

  return rows.map((row) => {
    const { ids, count, isNew, closedAt, state, reason, isAfterDecision, ...rest } = row;
    const { baseScore, isListed, matchedStatusRule, matchedRatingRule, ...before } = rest;
    const facts = {
      before,
      isNew,
      closedAt,
      evidence: { state, reason, isAfterDecision },
      definition: { score: baseScore, isKev: isListed },
      statusRule: rules.find(({ id }) => id === matchedStatusRule),
      ratingRule: rules.find(({ id }) => id === matchedRatingRule),
    };
    return { facts, count, ids };
  });
}
