// What an agent and the server say to each other. docs/agents.md describes the calls.
import { z } from 'zod';
import { megabytes } from '../bytes.ts';
import { seconds } from '../time.ts';
import { canonicalAddress } from '../values/addresses.ts';
import type { JobTerms, ScanJob } from './job.ts';

export const AGENT_PATH = '/api/agent';
export const AGENT_TOKEN_PREFIX = 'fsa_';

/** The most JSON in one batch of reports, and the most that it may be once packed. */
export const MAX_REPORTS = { json: megabytes(12), packed: megabytes(16) };

/**
 * A batch costs much the same however small it is, so each side waits this long after one before it sends the next.
 * Reports that arrive together are also recorded together.
 */
export const BATCH_EVERY = seconds(0.1);

/** Only a patch release leaves the probes and checks as they are. */
export const isCompatible = (one: string, other: string): boolean =>
  one.split('.', 2).join() === other.split('.', 2).join();

const printable = z.string().regex(/^[ -~]{1,253}$/);
const addresses = z.array(z.string().refine((text) => canonicalAddress(text) === text)).max(20);

/** Every version of an agent says this much, so that one which is refused can be shown. */
export const introduction = z.object({ host: printable, version: printable });

export const hello = introduction.extend({
  slots: z.int().min(1).max(1000),
  /** Of its own network interfaces. */
  ownAddresses: addresses,
  /** What whoever runs it says that its scans come from. */
  statedAddresses: addresses.optional(),
  isProxied: z.boolean(),
});
export type Hello = z.output<typeof hello>;

/** What holds for a whole session. When it changes, the agent begins another. */
export interface SessionTerms {
  /** The location is a tenant's own, so `openedNetworks` hold for all its jobs. */
  isInside: boolean;
  openedNetworks: string[];
  userAgent: string;
  /** How long the agent may go on without hearing from the server. */
  lease: number;
  secondLookAfter: number;
}

export interface AgentTerms {
  digest: string;
  location: string;
  session: SessionTerms;
  blocked: string[];
  /** The most connections a second. */
  maxRate?: number;
  /** By name: the digest of each reference document that the server has. */
  reference: Record<string, string>;
}

export interface Welcome {
  agentId: string;
  terms: AgentTerms;
}

export const session = z.object({ agentId: z.uuid() });

export const leaseRequest = session.extend({
  /** The messages of the last reply. Any other is sent again. */
  received: z.array(z.uuid()).max(1000),
  termsDigest: z.string().max(64),
});

/** What a worker sends an agent. A tenant can have thousands of roots, so the jobs point into a list of terms. */
export interface Orders {
  terms: JobTerms[];
  jobs: { id: string; lane: string; terms: number; job: Omit<ScanJob, 'terms'> }[];
  /** The jobs that may not go on. */
  stops: string[];
}

export interface LeaseReply {
  /** Packed `Orders`, with the worker that waits for their reports. */
  messages: { id: string; senderId: string; body: string }[];
  /** The lanes that the agent still holds. Work in any other must stop. */
  lanes: string[];
  /** Given when they have changed. */
  terms?: AgentTerms;
}

/** `body` is packed `Answer`s. */
export const reportRequest = session.extend({ workerId: z.uuid(), body: z.string().regex(/^[\w+/=]*$/) });

export const answer = z.object({
  id: z.string(),
  /** Each is checked by itself, so that a bad one fails only its own job. */
  report: z.unknown(),
  /** The job met an outage on the agent's side, so it should be run again. */
  wasDisturbed: z.boolean(),
});
export type Answer = z.output<typeof answer>;

export const referenceRequest = session.extend({ name: z.string().max(100) });

export const templatesRequest = session.extend({
  wanted: z.array(z.object({ checkId: z.string().max(500), revision: z.int32() })).max(10_000),
});
