import { z } from 'zod';
import { id, paging, timestamp } from './common.ts';

export const SCAN_STATES = ['queued', 'running', 'completed', 'failed', 'cancelled'] as const;

const ports = z.enum(['top', 'all']);

export const newScan = z.object({ rootAssetId: id, ports: ports.default('top') });

export const scanQuery = paging.extend({ rootAssetID: id.optional() });

export const scan = z.object({
  id,
  rootAssetId: id,
  ports,
  state: z.enum(SCAN_STATES),
  progress: z.object({
    total: z.int().describe('The tasks that the scan has led to so far.'),
    settled: z.int(),
    unchecked: z.int().describe('The settled tasks that could not be checked.'),
  }),
  createdAt: timestamp,
  startedAt: timestamp.nullable(),
  endedAt: timestamp.nullable(),
});
export type ScanView = z.input<typeof scan>;
