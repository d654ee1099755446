import { and, sql, type Sql, valueLike } from '@foreshore/db';
import type { CoverageFilter } from '@foreshore/shared/schemas/coverage';

/** The assets that a question about coverage is limited to. */
export interface CoverageScope extends CoverageFilter {
  /** A query for the ids of the only assets that count, such as a group's. */
  among?: Sql;
}

/** The array hides how many ids there are, so Postgres always hashes them. Its other plans take quadratic time. */
export const hashed = (ids: Sql): Sql => sql`SELECT unnest(ARRAY(${ids}))`;

/** Under row-level security Postgres takes a list of tenants to have few rows, even if the list is one large tenant. */
export const isOfTenants = (column: Sql, tenantIds: string[]): Sql =>
  tenantIds.length === 1 ? sql`${column} = ${tenantIds[0]}::uuid` : sql`${column} = ANY(${tenantIds}::uuid[])`;

export const isNarrowed = ({ assetID, rootAssetID, assetValueIncludes, among }: CoverageScope): boolean =>
  Boolean(assetID?.length || rootAssetID?.length || assetValueIncludes || among);

/** The condition on `assets a`. */
export const inScope = ({ assetID, rootAssetID, assetValueIncludes, among }: CoverageScope): Sql =>
  and(
    !!assetID?.length && sql`a.id = ANY(${assetID}::uuid[])`,
    !!rootAssetID?.length && sql`a.root_asset_id = ANY(${rootAssetID}::uuid[])`,
    assetValueIncludes && valueLike(assetValueIncludes),
    among && sql`a.id IN (${hashed(among)})`,
  );
