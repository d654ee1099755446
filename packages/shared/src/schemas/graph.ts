import { z } from 'zod';
import { ASSET_TYPES } from '../graph.ts';
import { id, timestamp } from './common.ts';

export const graph = z.object({
  nodes: z.array(
    z.object({
      id,
      type: z.enum(ASSET_TYPES),
      value: z.string(),
      isRoot: z.boolean(),
      isScannable: z.boolean(),
      directVulnerabilitiesCount: z.int(),
    }),
  ),
  edges: z.array(
    z.object({
      from: id,
      to: id,
      name: z.string().describe('The discovery method.'),
      relation: z.string(),
      detail: z.string().nullable(),
      firstSeenAt: timestamp,
      lastSeenAt: timestamp,
    }),
  ),
});
export type Graph = z.input<typeof graph>;
