import { z } from 'zod';
import { assetFilter, assetRef } from './assets.ts';
import { anyOf, byId, id, orderBy, paging, searchText, timestamp } from './common.ts';
import { relation } from './graph.ts';

const MAX_MAP_POINTS = 10_000;

export const relationQuery = byId.extend({ ...paging.shape, relationType: anyOf(relation) });
export type RelationQuery = z.output<typeof relationQuery>;

export const assetRelation = z.object({
  relationType: z.string(),
  direction: z.enum(['out', 'in']),
  method: z.string(),
  detail: z.string().nullable(),
  asset: assetRef.describe('The asset at the other end.'),
  isGone: z.boolean(),
  firstSeenAt: timestamp,
  lastSeenAt: timestamp,
});
export type AssetRelation = z.input<typeof assetRelation>;

export const dependencyQuery = paging.extend({
  rootAssetID: anyOf(id),
  assetID: id.optional().describe('Only what this asset relies on.'),
  relationType: anyOf(relation),
  valueIncludes: searchText.optional(),
  orderBy: orderBy(['value', 'createdAt', 'lastSeenAt', 'dependantsCount'], 'value'),
});
export type DependencyQuery = z.output<typeof dependencyQuery>;

export const dependency = assetRef.extend({
  relationTypes: z.array(z.string()),
  dependantsCount: z.int(),
  dependants: z.array(assetRef).describe('The first ten assets that rely on it.'),
  createdAt: timestamp,
  lastSeenAt: timestamp,
});
export type Dependency = z.input<typeof dependency>;

export const mapQuery = assetFilter.extend({
  size: z.int().min(1).max(MAX_MAP_POINTS).default(MAX_MAP_POINTS),
  includeRootAsset: z.boolean().default(false),
});
export type MapQuery = z.output<typeof mapQuery>;

export const mapPoint = z.object({
  assetId: id,
  assetValue: z.string(),
  lat: z.number(),
  lng: z.number(),
  city: z.string().nullable(),
  country: z.string().nullable(),
  rootAsset: assetRef.nullable(),
});
export type MapPoint = z.output<typeof mapPoint>;
