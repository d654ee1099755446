import { z } from 'zod';
import type { DiscoveryMethod } from '../graph.ts';
import { timestamp } from './common.ts';

/** The discovery methods that ask third parties. */
export const SOURCE_METHODS = [
  'subdomains1',
  'subdomains2',
  'ssl2',
  'reverseip',
  'reversewhois',
  'reversemx',
  'reversens',
  'reversecname',
  'reversenetblocks',
] as const satisfies DiscoveryMethod[];
export type SourceMethod = (typeof SOURCE_METHODS)[number];

const sourceState = z.enum(['off', 'needs-key', 'untried', 'ok', 'failed', 'limited', 'budget-spent']);
export type SourceState = z.output<typeof sourceState>;

export const source = z.object({
  id: z.string(),
  name: z.string(),
  website: z.string(),
  methods: z.array(z.enum(SOURCE_METHODS)),
  key: z.enum(['none', 'optional', 'required']),
  keyHint: z.string().nullable(),
  hasKey: z.boolean(),
  restriction: z.string().nullable().describe('What its terms say of commercial use. Such a source starts off.'),
  isEnabled: z.boolean(),
  state: sourceState,
  problem: z.string().nullable(),
  pausedUntil: timestamp.nullable().describe('The source has asked not to be called before then.'),
  lastRunAt: timestamp.nullable().describe('For this tenant, as are the figures below.'),
  lastYield: z.int().nullable().describe('How many usable results the last run gave. Null when it failed.'),
  monthlyYield: z.int(),
  monthlyRequests: z.int(),
  monthlyShare: z.int().nullable().describe("The tenant's part of the budget."),
  monthlyBudget: z.int().nullable().describe('Requests a month for the whole instance. Null is no limit.'),
});
export type SourceView = z.input<typeof source>;

export const sourceChange = z.object({
  id: z.string().max(40),
  isEnabled: z.boolean().optional(),
  apiKey: z
    .string()
    .trim()
    .regex(/^[!-~]{1,500}$/, 'A key is 1 to 500 printable ASCII characters, with no spaces.')
    .nullable()
    .optional()
    .describe('It is stored encrypted and never sent back. Null removes it.'),
  monthlyBudget: z.int().min(0).max(100_000_000).nullable().optional(),
});
export type SourceChange = z.output<typeof sourceChange>;

export const methodCoverage = z.object({
  id: z.enum(SOURCE_METHODS),
  name: z.string(),
  sources: z.array(z.string()).describe('The sources that are on and answer it. It may have none.'),
  withoutSources: z.string().nullable().describe('What the method still does when it has none.'),
});
export type MethodCoverage = z.output<typeof methodCoverage>;
