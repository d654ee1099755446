import { z } from 'zod';
import { assetRef } from './assets.ts';
import { anyOf, id, paging, timestamp } from './common.ts';
import { hostGap } from './coverage.ts';

export const SCAN_STATES = ['queued', 'running', 'completed', 'failed', 'cancelled'] as const;

const ports = z.enum(['top', 'all']);

export const newScan = z.object({
  rootAssetId: id.optional(),
  host: z
    .string()
    .trim()
    .min(1)
    .max(2000)
    .optional()
    .describe('In place of `rootAssetId`: one name or address under a verified root.'),
  ports: ports.default('top'),
});
export type NewScan = z.output<typeof newScan>;

export const scanGap = hostGap.pick({ value: true, cause: true, reason: true });
export type ScanGap = z.output<typeof scanGap>;

export const scanQuery = paging.extend({ rootAssetID: id.optional(), state: anyOf(z.enum(SCAN_STATES)) });

export const scanSource = z.object({
  location: z.string().nullable().describe("The location's name at the time. Null for the server."),
  addresses: z.array(z.string()).describe('The outgoing addresses. Empty when they are not known.'),
});

export const scan = z.object({
  id,
  rootAssetId: id,
  rootAsset: assetRef,
  host: z.string().nullable().describe('Set if it covers only this name or address.'),
  ports,
  isScheduled: z.boolean().describe('The schedule started it, not a person.'),
  isPaused: z.boolean().describe('Quiet hours are holding it back.'),
  state: z.enum(SCAN_STATES),
  problem: z.string().nullable().describe('Why it has not started, or has failed.'),
  waitsFor: z.string().nullable().describe('The name of its location, while that has no agent.'),
  sources: z.array(scanSource).describe('Where its work came from.'),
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

export const scanActivity = z.array(
  z.object({
    probe: z.string(),
    title: z.string(),
    total: z.int(),
    settled: z.int(),
    running: z.int(),
    problem: z.string().nullable().describe('Why one of its tasks is being tried again.'),
  }),
);
export type ScanActivity = z.input<typeof scanActivity>;

export const scanSchedule = z.object({
  isQuiet: z.boolean().describe('Whether quiet hours are in force now.'),
  nextScanAt: timestamp.nullable(),
  rootAsset: assetRef.nullable().describe('The root that is due next.'),
});
export type ScanSchedule = z.input<typeof scanSchedule>;
