import type { Cve, Transaction } from '@foreshore/db';
import { isInexact, spansOf } from '@foreshore/scanner/technologies';
import { groupBy } from '@foreshore/shared/collections';
import { assignerKeysOf } from './assigners.ts';
import type { Revised } from './backports.ts';
import { type Builder, buildersFor } from './builders.ts';
import { type ExploitedFlaw, exploitedFlaws, VERSION_UNKNOWN, versionUnknown } from './exploited.ts';
import { withFix } from './fixed-in.ts';
import { type Cycle, END_OF_LIFE, type Support, supportOf } from './lifecycle.ts';
import { type DoubtfulCve, PATCH_LEVEL_UNKNOWN, patchLevelUnknown } from './patch-level.ts';
import { byPreconditions } from './preconditions.ts';
import { type Affected, isOutlived, judgeByRules, type Rule } from './rules.ts';
import type { Build, Product } from './software.ts';
import { judgeBySpans } from './spans.ts';

export interface Match extends Affected {
  definitionId: string;
  location: string;
  /** In place of the definition's. */
  score?: number;
  /** The CVEs that it stands for, which may or may not apply. */
  covers?: string[];
}

export type Matcher = (build: Build) => { matches: Match[]; support: Support | undefined };

async function rulesFor(db: Transaction, product: Product): Promise<Map<string, Rule[]>> {
  const keys = [...product.cpes, ...assignerKeysOf(product)];
  const rows = await db.$queryRaw<{ id: string; rules: Rule[] }[]>`
    SELECT id, rules -> key AS rules FROM cves, unnest(${keys}::text[]) AS key
    WHERE products && ${keys}::text[] AND key = ANY(products)
    UNION ALL
    SELECT id, jsonb_build_array(jsonb_build_object('source', 'retire', 'ranges', ranges))
    FROM library_ranges JOIN cves ON id = cve_id WHERE library = ${product.library ?? product.name} AND NOT is_rejected`;
  return new Map(
    Array.from(
      groupBy(rows, ({ id }) => id),
      ([id, ofCve]) => [id, ofCve.flatMap(({ rules }) => rules)],
    ),
  );
}

async function cyclesFor(db: Transaction, { lifecycle, cpes }: Product): Promise<Cycle[]> {
  const [row] = await db.$queryRaw<{ cycles: Cycle[] }[]>`
    SELECT cycles FROM product_lifecycles
    WHERE CASE WHEN ${lifecycle ?? null}::text IS NULL THEN products && ${cpes}::text[] ELSE name = ${lifecycle ?? null} END
    ORDER BY name LIMIT 1`;
  return row?.cycles ?? [];
}

type Described = Pick<Cve, 'id' | 'description' | 'score'>;

async function describe(db: Transaction, ids: string[]): Promise<Map<string, Described>> {
  const rows = await db.$queryRaw<Described[]>`SELECT id, description, score FROM cves WHERE id = ANY(${ids}::text[])`;
  return new Map(rows.map((row) => [row.id, row]));
}

function endOfLife({ name }: Product, builder: Builder | undefined, { cycle, endsOn, upgradeTo }: Support): Match {
  const ended = `The makers of ${name} ended support for ${cycle}${endsOn ? ` on ${endsOn}` : ''}.`;
  return {
    definitionId: END_OF_LIFE,
    location: name,
    confidence: builder ? 'possible' : 'version',
    fixedIn: upgradeTo,
    reason: builder ? `${ended} ${builder.name} may still maintain its own build.` : ended,
  };
}

/** The version as endoflife.date would start it. Undefined when its line of releases has no number there. */
function inCycle({ numbering }: Product, version: string): string | undefined {
  if (!numbering?.cycleOf) return version;
  const [span] = spansOf(version, numbering);
  const cycle = span && numbering.cycleOf(span.from);
  return cycle && /^\d/.test(cycle) ? cycle : undefined;
}

/** Of several versions that a build may be, it says only what holds for them all. */
function supportFor(product: Product, cycles: Cycle[], version: string, now: Date): Support | undefined {
  const supports = version.split(' or ').map((one) => {
    const cycle = inCycle(product, one);
    return cycle ? supportOf(cycles, cycle, now) : undefined;
  });
  const last = supports.at(-1);
  const isAgreed = supports.every((one) => one?.cycle === last?.cycle) || supports.every((one) => one?.hasEnded);
  return isAgreed ? last : undefined;
}

/** Reads all that the feeds say of a product, once, and returns a pure function that judges any build of it. */
export async function matcherFor(db: Transaction, product: Product, now = new Date()): Promise<Matcher> {
  const rules = await rulesFor(db, product);
  const cycles = await cyclesFor(db, product);
  const fixes = product.package
    ? await db.distributionFix.findMany({ where: { family: product.package }, orderBy: { fixed: 'asc' } })
    : [];
  const builderOf = await buildersFor(db, product, fixes, now);
  // Where NVD and the assigner give no versions at all, the distribution's word is the only one.
  const undescribed = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM cves WHERE id = ANY(${fixes.map(({ cveId }) => cveId)}::text[]) AND products = '{}' AND NOT is_rejected`;
  const exploited = await exploitedFlaws(db, product, [...rules.keys()]);
  const described = await describe(db, [...rules.keys(), ...undescribed.map(({ id }) => id)]);
  const isExploited = (id: string): boolean => exploited.some((flaw) => flaw.id === id);
  function unknown(version: string, flaws: ExploitedFlaw[]): Match[] {
    const affected = versionUnknown(product, version, flaws, now);
    return affected ? [{ ...affected, definitionId: VERSION_UNKNOWN, location: product.name }] : [];
  }

  return (seen) => {
    if (seen.isVendors) return { matches: [], support: undefined };
    if (seen.version === '') return { matches: unknown('', exploited), support: undefined };
    const undecided = new Set<string>();
    const builder = builderOf(seen);
    const backports = builder?.backports;
    const build = { ...seen, os: seen.os ?? seen.hostOs };
    const matches: Match[] = [];
    const doubtful: DoubtfulCve[] = [];
    function add(id: string, revised: Revised | undefined): void {
      if (!revised) return;
      const { packageFix, ...affected } = revised;
      const { description = '', score = null } = described.get(id) ?? {};
      const narrowed = byPreconditions(affected, description, build);
      if (!narrowed) return;
      if (packageFix !== undefined && builder?.isMaintained && !isExploited(id))
        doubtful.push({ id, score, packageFix });
      else matches.push({ ...narrowed, definitionId: id, location: '' });
    }

    const support = supportFor(product, cycles, build.version, now);
    const releasedOn = cycles.find(({ name }) => name === support?.cycle)?.releaseDate;

    const judge = product.numbering || isInexact(build.version) ? judgeBySpans : judgeByRules;
    for (const [id, ofCve] of rules) {
      if (isOutlived(id, ofCve, releasedOn)) continue;
      const verdict = judge(ofCve, product, build);
      // A hidden patch level leaves many CVEs open. Only the exploited ones are worth a person's look.
      if (verdict && !('confidence' in verdict) && !isExploited(id)) continue;
      const listed = verdict && ('confidence' in verdict ? verdict : verdict.ifUnpatched);
      const isAffected = (version: string): boolean => judge(ofCve, product, { ...build, version }) !== undefined;
      const hints = {
        version: build.version,
        description: described.get(id)?.description ?? '',
        cycles,
        now,
        isAffected,
      };
      // Prose and endoflife.date spell versions in other ways than a numbering of the product's own.
      const upstream = listed && !product.numbering ? withFix(listed, hints) : listed;
      if (verdict && !upstream) undecided.add(id);
      add(id, upstream && backports ? backports.revise(id, upstream) : upstream);
    }
    const unpatched = undescribed.length > 0 ? backports?.unpatched() : undefined;
    for (const { id } of undescribed) if (!rules.has(id)) add(id, unpatched?.get(id));

    // A range of versions cannot rule out a flaw whose versions no feed gives.
    const open = exploited.filter(({ id }) => undecided.has(id) || (isInexact(build.version) && !rules.has(id)));
    matches.push(...unknown(build.version, open));
    if (builder && doubtful.length > 0)
      matches.push({
        ...patchLevelUnknown(builder, doubtful),
        definitionId: PATCH_LEVEL_UNKNOWN,
        location: product.name,
      });

    if (support && builder?.isMaintained) return { matches, support: { ...support, hasEnded: false } };
    if (support?.hasEnded) matches.push(endOfLife(product, builder, support));
    return { matches, support };
  };
}
