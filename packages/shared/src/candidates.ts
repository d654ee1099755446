import { groupBy } from './collections.ts';
import type { DiscoveryMethod } from './graph.ts';
import type { CandidateMetadata } from './schemas/enrichment.ts';

/** How far one kind of evidence goes by itself, in percent. These are judgements, not measured rates. */
export const EVIDENCE_WEIGHTS: Record<string, number> = {
  ssl: 80,
  reversewhois: 75,
  ip_enrichment: 75,
  reversens: 70,
  aws_scan: 70,
  gcp_scan: 70,
  azure_scan: 70,
  do_scan: 70,
  cloudflare_scan: 70,
  reversemx: 60,
  reversenetblocks: 50,
  ssl2: 50,
  reversecname: 40,
} satisfies Partial<Record<DiscoveryMethod, number>>;

const OTHER_WEIGHT = 30;
const MAX_DETAILS = 3;

/** Kinds of evidence add up as independent ones would. More of the same kind adds nothing, and nothing is certain. */
export function weighEvidence(links: { method: string; detail: string | null }[]): CandidateMetadata {
  const kinds = Array.from(
    groupBy(links, ({ method }) => method),
    ([method, ofKind]) => ({
      method,
      confidence: EVIDENCE_WEIGHTS[method] ?? OTHER_WEIGHT,
      details: [...new Set(ofKind.map(({ detail }) => detail ?? ''))].toSorted().slice(0, MAX_DETAILS),
    }),
  ).toSorted((one, other) => other.confidence - one.confidence || one.method.localeCompare(other.method));
  const doubt = kinds.reduce((left, { confidence }) => left * (1 - confidence / 100), 1);
  return {
    confidence: Math.min(99, Math.round(100 * (1 - doubt))),
    evidence: kinds.flatMap(({ details, ...kind }) => details.map((detail) => ({ ...kind, detail }))),
  };
}
