import { z } from 'zod';
import { id, timestamp } from './common.ts';

export const MAX_LOCATIONS = 100;

export const LOCATION_STATES = {
  online: 'Online',
  away: 'Away',
  refused: 'Agent refused',
  new: 'No agent yet',
  revoked: 'Token revoked',
} as const;
export type LocationState = keyof typeof LOCATION_STATES;

export const locationName = z.object({
  name: z
    .string()
    .trim()
    .min(1, 'A location needs a name.')
    .max(60, 'A name has at most 60 characters.')
    .regex(/^\P{Cc}*$/u, 'A name cannot hold a line break.'),
});

export const locationRef = z.object({
  id,
  name: z.string(),
  isInside: z
    .boolean()
    .describe("It is the tenant's own, and what it sees is kept apart. Otherwise it is the installation's."),
});
export type LocationRef = z.output<typeof locationRef>;

const addresses = z.array(z.string()).describe('Where scans come from. Empty when that is not known.');

const agent = z.object({
  id,
  host: z.string(),
  version: z.string(),
  addresses,
  isOnline: z.boolean(),
  problem: z.string().nullable().describe('Why it was refused.'),
  lastContactAt: timestamp,
});

export const location = locationRef.extend({
  state: z.enum(Object.keys(LOCATION_STATES) as LocationState[]),
  addresses,
  lastContactAt: timestamp.nullable(),
  rootsCount: z.int(),
  agents: z.array(agent).describe("For the installation's locations, only the operator's list has them."),
  createdAt: timestamp,
});
export type LocationView = z.input<typeof location>;

export const locationToken = z.object({
  id,
  name: z.string(),
  token: z.string().describe('For `FORESHORE_AGENT_TOKEN`. It is shown only now.'),
  url: z.string().describe('For `FORESHORE_URL`.'),
});
export type LocationToken = z.output<typeof locationToken>;

export const scanAddresses = z.array(
  z.object({ location: locationRef.nullable().describe('Null for the server.'), addresses }),
);
export type ScanAddresses = z.output<typeof scanAddresses>;
