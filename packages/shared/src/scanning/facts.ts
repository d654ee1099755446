import { z } from 'zod';
import {
  ASSET_TYPES,
  type AssetKey,
  DISCOVERY_METHODS,
  type DiscoveryMethod,
  type Relation,
  RELATIONS,
} from '../graph.ts';
import { type AssetMetadata, assetMetadata } from '../schemas/metadata.ts';
import { TECH_CATEGORIES, TECH_METHODS } from '../schemas/technologies.ts';
import { familyOf } from '../values/addresses.ts';

const keyOf = <Key extends string>(table: Record<Key, unknown>): z.ZodType<Key> => z.enum(Object.keys(table) as Key[]);

export const assetKey = z.object({ type: z.enum(ASSET_TYPES), value: z.string() });

/** What, besides its version, decides which CVEs an installed product has. */
const setting = z.object({
  /** The distribution that built it, such as `Debian`. */
  distribution: z.string().optional(),
  /** The distribution's revision, such as `2+deb12u3`. */
  revision: z.string().optional(),
  os: z.string().optional(),
  /** In NVD's word, such as `enterprise`. */
  edition: z.string().optional(),
  /** The versions of what runs with it, by `vendor:product`. Empty when one is not known. */
  beside: z.record(z.string(), z.string()).optional(),
});
export type Setting = z.output<typeof setting>;

/** A technology that an observation shows. */
const detected = z.object({
  name: z.string(),
  /** Empty when it is hidden. */
  version: z.string(),
  /** As `part:vendor:product`. */
  cpe: z.string().nullable(),
  category: keyOf(TECH_CATEGORIES),
  setting,
  method: keyOf(TECH_METHODS),
  place: z.string(),
  evidence: z.string(),
});
export type Detected = z.output<typeof detected>;

const pageSummary = z.object({
  url: z.string(),
  status: z.int(),
  title: z.string().nullable(),
  /** Each as `name: value`. */
  headers: z.array(z.string()),
  hasLogin: z.boolean(),
});
export type PageSummary = z.output<typeof pageSummary>;

const metadataName = assetMetadata.keyof();

/** What an observation says about the inventory. Facts are about the subject's asset unless they name another. */
export const fact = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('link'),
    relation: keyOf(RELATIONS),
    to: assetKey,
    method: keyOf(DISCOVERY_METHODS),
    from: assetKey.optional(),
    detail: z.string().optional(),
  }),
  z.object({ kind: z.literal('noOtherLinks'), relation: keyOf(RELATIONS) }),
  z.object({ kind: z.literal('absence'), relation: keyOf(RELATIONS), to: assetKey, isCertain: z.boolean() }),
  z
    .object({ kind: z.literal('metadata'), name: metadataName, data: z.unknown(), of: assetKey.optional() })
    .refine(({ name, data }) => assetMetadata.shape[name].safeParse(data).success, 'The data does not fit its name'),
  z.object({ kind: z.literal('existence'), exists: z.boolean() }),
  z.object({ kind: z.literal('again'), after: z.number().nonnegative() }),
  z.object({
    kind: z.literal('technologies'),
    found: z.array(detected),
    isComplete: z.boolean(),
    nothingFor: z.array(z.string()).optional(),
  }),
  z.object({
    kind: z.literal('inapplicable'),
    probes: z.array(z.string()),
    metadata: z.array(metadataName),
    reason: z.string(),
  }),
  z.object({
    kind: z.literal('picture'),
    url: z.string(),
    digest: z.string(),
    /** A JPEG. */
    image: z.base64(),
    takenAt: z.iso.datetime(),
  }),
  z.object({ kind: z.literal('page'), page: pageSummary.nullable() }),
  z.object({ kind: z.literal('gap'), reason: z.string() }),
]);
export type Fact = z.output<typeof fact>;

export const nameKey = (value: string): AssetKey => ({ type: 'domain', value });
export const addressKey = (value: string): AssetKey => ({ type: familyOf(value), value });

/** The asset at its end is created if it is new. The engine decides whether it is the customer's. */
export const link = (
  relation: Relation,
  to: AssetKey,
  method: DiscoveryMethod,
  more: { from?: AssetKey; detail?: string } = {},
): Fact => ({ kind: 'link', relation, to, method, ...more });

/** The answer was complete: a link of this kind that the task saw before, and not now, has been missed. */
export const noOtherLinks = (relation: Relation): Fact => ({ kind: 'noOtherLinks', relation });

/** The link was looked for and met silence. Enough misses in a row make it gone. */
export const missed = (relation: Relation, to: AssetKey): Fact => ({ kind: 'absence', relation, to, isCertain: false });

/** The link is certainly gone, as when a port refuses connections. */
export const gone = (relation: Relation, to: AssetKey): Fact => ({ kind: 'absence', relation, to, isCertain: true });

export const metadata = <Name extends keyof AssetMetadata>(
  name: Name,
  data: NonNullable<AssetMetadata[Name]>,
  of?: AssetKey,
): Fact => ({
  kind: 'metadata',
  name,
  data,
  of,
});

/** Whether the name has DNS answers of its own. */
export const exists = (doesExist: boolean): Fact => ({ kind: 'existence', exists: doesExist });

/**
 * All the technologies that the task saw. Unless `isComplete`, what it saw before and not now is kept. `nothingFor`
 * names the probes that have nothing left to look at on this subject, so that what they once saw is withdrawn.
 */
export const technologies = (seen: { found: Detected[]; isComplete: boolean; nothingFor?: string[] }): Fact => ({
  kind: 'technologies',
  ...seen,
});

/**
 * The port no longer speaks TLS, or HTTP. These probes have nothing left to look at on it or on its sites, so what they
 * once found is absent for this reason, and the links and the kinds of metadata that they gave are out of date.
 */
export const inapplicable = (what: { probes: string[]; metadata: (keyof AssetMetadata)[]; reason: string }): Fact => ({
  kind: 'inapplicable',
  ...what,
});

/** What queries can ask about the task's page. Null when it has none any more. */
export const searchablePage = (page: PageSummary | null): Fact => ({ kind: 'page', page });

/** Part of the work could not be done. It shows as missing coverage. */
export const gap = (reason: string): Fact => ({ kind: 'gap', reason });

/** Runs the task again after a while, outside the scan, so that no scan waits for a source's rate limit. */
export const again = (after: number): Fact => ({ kind: 'again', after });

export const factsOf = <Kind extends Fact['kind']>(facts: Fact[], kind: Kind): Extract<Fact, { kind: Kind }>[] =>
  facts.filter((one): one is Extract<Fact, { kind: Kind }> => one.kind === kind);
