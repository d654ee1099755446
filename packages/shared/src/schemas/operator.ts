import { z } from 'zod';
import { epochSeconds, id, paging, searchText, timestamp } from './common.ts';

export const quotas = z.object({
  maxRoots: z.int().min(1).max(1_000_000).nullable().describe('Root assets. Null for no limit.'),
  maxNames: z.int().min(1).max(10_000_000).nullable().describe('Domain names in the inventory. Null for no limit.'),
});

export const usage = z.object({ roots: z.int(), names: z.int(), addresses: z.int(), members: z.int() });
export type Usage = z.output<typeof usage>;

export const tenantQuery = paging.extend({ nameIncludes: searchText.optional(), isApproved: z.boolean().optional() });

export const tenantSummary = z.object({
  id,
  name: z.string(),
  owners: z.array(z.string()).describe('The email addresses of its master accounts.'),
  approvedAt: timestamp.nullable(),
  pausedAt: timestamp.nullable(),
  archivedAt: timestamp.nullable(),
  mayScanAllowedNetworks: z.boolean(),
  ...quotas.shape,
  usage,
  createdAt: timestamp,
});
export type TenantSummary = z.input<typeof tenantSummary>;

export const tenantChange = z
  .object({
    name: z.string().trim().min(1).max(200),
    isApproved: z.boolean(),
    isPaused: z.boolean(),
    mayScanAllowedNetworks: z.boolean(),
    ...quotas.shape,
  })
  .partial()
  .extend({ id });

export const accountQuery = paging.extend({ emailIncludes: searchText.optional() });

export const accountSummary = z.object({
  id,
  email: z.string(),
  isOperator: z.boolean(),
  tenants: z.array(z.object({ id, name: z.string() })),
  lastLoginAt: timestamp.nullable(),
  createdAt: timestamp,
});
export type AccountSummary = z.input<typeof accountSummary>;

export const newBlockedNetwork = z.object({
  range: z.string().max(100).describe('An address or a CIDR range.'),
  reason: z.string().trim().min(1, 'Say why, for whoever reads the list later.').max(500),
});

export const blockedNetwork = z.object({
  id,
  range: z.string(),
  reason: z.string(),
  addedBy: z.string(),
  createdAt: timestamp,
});

export const visitQuery = paging.extend({
  address: z.string().max(100),
  at: epochSeconds.optional().describe('Epoch seconds. Only visits within an hour of it are listed.'),
});

export const authorisation = z.object({
  method: z.string().nullable(),
  verifiedAt: z.string().nullable(),
  approvedBy: z.string().nullable(),
  authorisedBy: z.string().nullable(),
  contractReference: z.string().nullable(),
});

export const visit = z.object({
  address: z.string(),
  tenant: z.object({ id, name: z.string() }),
  rootValue: z.string(),
  authorisation,
  probes: z.array(z.string()),
  firstAt: timestamp,
  lastAt: timestamp,
});
export type VisitView = z.input<typeof visit>;

export const instanceStatus = z.object({
  pausedAt: timestamp.nullable(),
  databaseOutage: z
    .object({ cause: z.string(), stoppedAt: timestamp, restartedAt: timestamp.nullable() })
    .nullable()
    .describe('The last time, since Foreshore started, that its private Postgres stopped by itself.'),
  stuckMail: z
    .object({ count: z.int(), oldestAt: timestamp, problem: z.string().describe("The newest one's.") })
    .nullable()
    .describe('Invitations, links and invoices that the mail server has not taken, and that will be tried again.'),
  queueBackend: z.enum(['postgres', 'redis']),
  engine: z.object({
    scans: z.int().describe('Queued or running.'),
    dueTasks: z.int(),
    oldestDueAt: timestamp.nullable(),
    lanesHeld: z.int(),
  }),
  jobs: z.object({ waiting: z.int(), active: z.int(), delayed: z.int(), failed: z.int() }),
  failedJobs: z.array(z.object({ name: z.string(), reason: z.string(), failedAt: timestamp })),
  workers: z.array(
    z.object({
      id,
      host: z.string(),
      pid: z.int(),
      version: z.string(),
      memoryMb: z.int(),
      startedAt: timestamp,
      seenAt: timestamp,
    }),
  ),
});
export type InstanceStatus = z.input<typeof instanceStatus>;

export const contactMessage = z.object({
  id,
  email: z.string(),
  tenant: z.object({ id, name: z.string() }).nullable(),
  channel: z.string(),
  message: z.string(),
  handledAt: timestamp.nullable(),
  createdAt: timestamp,
});
