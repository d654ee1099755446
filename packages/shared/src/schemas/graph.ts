import { z } from 'zod';
import { ASSET_TYPES, DISCOVERY_METHODS, type DiscoveryMethod, type Relation, RELATIONS } from '../graph.ts';
import { RATINGS } from '../severity.ts';
import { anyOf, id, timestamp } from './common.ts';

const MAX_GRAPH_NODES = 10_000;

export const relation = z.enum(Object.keys(RELATIONS) as Relation[]);
export const discoveryMethod = z.enum(Object.keys(DISCOVERY_METHODS) as DiscoveryMethod[]);

export const graph = z.object({
  nodes: z.array(
    z.object({
      id,
      type: z.enum(ASSET_TYPES),
      value: z.string(),
      isRoot: z.boolean(),
      isRootCandidate: z.boolean(),
      isDependency: z.boolean(),
      isFalsePositive: z.boolean(),
      isActive: z.boolean(),
      isScannable: z.boolean(),
      directVulnerabilitiesCount: z.int(),
      highestRating: z.enum(RATINGS).nullable().describe('Of its open issues.'),
      lastScannedAt: timestamp.nullable(),
      clusterId: id.nullable().describe('The root asset that it belongs to.'),
    }),
  ),
  edges: z.array(
    z.object({
      from: id,
      to: id,
      name: z.string().describe('The discovery method.'),
      relation: z.string(),
      detail: z.string().nullable(),
      isGone: z.boolean(),
      firstSeenAt: timestamp,
      lastSeenAt: timestamp,
    }),
  ),
  isTruncated: z.boolean().describe('There is more than was returned. What is nearest comes first.'),
});
export type Graph = z.input<typeof graph>;

export const forwardOptions = z.object({
  excludeCandidates: z.boolean().default(false),
  excludeDependencies: z.boolean().default(false),
  excludeFalsePositives: z.boolean().default(false),
  excludeInactive: z.boolean().default(false).describe('Also leaves out the links that are gone.'),
  excludeAssetType: anyOf(z.enum(ASSET_TYPES)),
  size: z.int().min(1).max(MAX_GRAPH_NODES).default(MAX_GRAPH_NODES).describe('The most nodes to return.'),
});
export type ForwardOptions = z.output<typeof forwardOptions>;
