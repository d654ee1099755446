import { sql, type Sql } from '@foreshore/db';
import { OWN_SOURCE } from '@foreshore/shared/schemas/issues';
import { IS_LIVE } from './not-present.ts';

// Expressions on `issues i`.

const ITS_SIGHTINGS = sql`sightings s WHERE s.tenant_id = i.tenant_id AND s.issue_id = i.id`;

/** The names of all that have reported it. Those that still do come first, and among them our own scanner. */
export const SOURCES = sql`(
  SELECT coalesce(array_agg(coalesce(source, ${OWN_SOURCE}) ORDER BY is_live DESC, source NULLS FIRST), ARRAY[${OWN_SOURCE}::text])
  FROM (SELECT source, bool_or(${IS_LIVE}) AS is_live FROM ${ITS_SIGHTINGS} GROUP BY source) reporting)`;

export function isFromSource(sources: readonly string[]): Sql {
  const names = sources.map((name) => name.toLowerCase());
  const isImported = sql`EXISTS (SELECT FROM ${ITS_SIGHTINGS} AND s.source = ANY(${names}::text[]))`;
  if (!names.includes(OWN_SOURCE)) return isImported;
  return sql`(i.task_id IS NOT NULL OR ${isImported} OR NOT EXISTS (SELECT FROM ${ITS_SIGHTINGS} AND s.source IS NOT NULL))`;
}
