import { z } from 'zod';
import { ACCESS_LEVELS } from '../graph.ts';
import { PACES } from '../pace.ts';
import { assetKey } from './facts.ts';
import { KNOWN } from './known.ts';

/** The part of a job that is the same in all of a tenant's. */
const terms = z.object({
  tenantId: z.string(),
  pace: z.enum(PACES),
  mayScanAllowedNetworks: z.boolean(),
  /** The names under these are the customer's. */
  verifiedDomains: z.array(z.string()),
});
export type JobTerms = z.output<typeof terms>;

const KNOWN_BY_PROBE = new Map<string, z.ZodType>(Object.entries(KNOWN));

/** One run of one probe on one subject, with all that the scanner needs to know for it. */
export const scanJob = z
  .object({
    probe: z.string(),
    asset: assetKey.extend({
      id: z.string(),
      isRoot: z.boolean(),
      access: z.enum(ACCESS_LEVELS),
      isInside: z.boolean().optional(),
    }),
    /** Tells apart several runs of a probe on one asset. Usually empty. */
    target: z.string(),
    /** The one address that may be scanned. Null for a passive probe. */
    address: z.string().nullable(),
    /** `web` is 80 and 443 alone, under the customer's name. */
    ports: z.enum(['all', 'web']),
    site: z.object({ port: z.int(), isTls: z.boolean(), service: z.string().nullable() }).nullable(),
    root: assetKey,
    terms,
    /** The port is taken to be open, so a refusal needs a second look. */
    wasOpen: z.boolean(),
    /** The observation of the probe that this one follows. */
    earlier: z.unknown().optional(),
    known: z.unknown().optional(),
  })
  .refine(({ probe, known }) => KNOWN_BY_PROBE.get(probe)?.safeParse(known).success ?? true, {
    path: ['known'],
    message: 'It is not what this probe is told',
  });
export type ScanJob = z.output<typeof scanJob>;
