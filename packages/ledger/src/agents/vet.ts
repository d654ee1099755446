import type { Check, Probe } from '@foreshore/scanner';
import { kilobytes, megabytes } from '@foreshore/shared/bytes';
import { type AssetKey, canLink, type Relation } from '@foreshore/shared/graph';
import { type Fact, factsOf } from '@foreshore/shared/scanning/facts';
import type { ScanJob } from '@foreshore/shared/scanning/job';
import { KNOWN } from '@foreshore/shared/scanning/known';
import { emptyReport, type ScanReport, scanReport } from '@foreshore/shared/scanning/report';
import { storable, truncate } from '@foreshore/shared/text';
import {
  canonicalAddress,
  familyOf,
  formatEndpoint,
  isInRange,
  parseEndpoint,
} from '@foreshore/shared/values/addresses';
import type { z } from 'zod';

const MAX_PROBLEM = 2000;

/** The worker loads an observation again for each job that follows from it, and a passive lane runs many at once. */
const MAX_FOLLOWED = { ofHost: megabytes(2), passive: kilobytes(512) };

const STOP_AT_FIRST_FAULT: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

/** Undefined if it does not fit. A few megabytes can hold millions of faults, and describing each would fill the heap. */
export const readUntrusted = <Value>(schema: z.ZodType<Value>, given: unknown): Value | undefined =>
  schema.safeParse(given, STOP_AT_FIRST_FAULT).data;

interface Repertoire {
  probes: readonly Probe[];
  checks: readonly Check[];
}

interface Asked {
  job: ScanJob;
  /** The job asks DNS whether its name exists. */
  resolves: boolean;
  /** The certificates that the report says were served. */
  presented: AssetKey[];
}

const isSame = (one: AssetKey, other: AssetKey): boolean => one.type === other.type && one.value === other.value;

/** Queries read values as addresses and ports, so one in another form would break them. */
function isWellFormed({ type, value }: AssetKey): boolean {
  if (type === 'domain') return /^[a-z\d*_.-]{1,253}$/.test(value);
  if (type === 'ipv4' || type === 'ipv6') return canonicalAddress(value) === value && familyOf(value) === type;
  if (type === 'ssl') return /^[\da-f]{40}$/i.test(value);
  if (type === 'email') return /^[^\s@]{1,64}@[^\s@]{1,253}$/.test(value);
  const endpoint = type === 'port' && parseEndpoint(value);
  return !!endpoint && formatEndpoint(endpoint) === value;
}

/** A link that hands on access must be one that this very job looks for. Without `to`, whether it looks for any such. */
function mayTellOf(relation: Relation, { job: { asset, address, site }, resolves }: Asked, to?: AssetKey): boolean {
  switch (relation) {
    case 'resolvesTo':
    case 'hostedAt':
    case 'aliasOf':
    case 'mailHandledBy':
    case 'delegatedTo':
      return resolves;
    case 'listensOn':
      return !site && asset.value === address && (!to || parseEndpoint(to.value)?.address === address);
    case 'spans':
      return asset.type === 'cidr' && (!to || isInRange(to.value, asset.value));
    case 'presents':
    case 'certifies':
    case 'suggests':
    case 'linksTo':
    case 'mentions':
      return site !== null;
    case 'hasSubdomain':
    case 'servedBy':
    case 'reverseName':
    case 'hosts':
      return true;
    case 'contains':
    case 'wasIssued':
    case 'proxiesTo':
    case 'lists':
      return false;
  }
}

function mayStartAt(from: AssetKey, relation: Relation, { job, presented }: Asked): boolean {
  if (relation === 'hasSubdomain' && isSame(from, job.root)) return true;
  if (relation === 'hosts') return from.value === job.address && isWellFormed(from);
  return isSame(from, job.asset) || presented.some((certificate) => isSame(from, certificate));
}

function mayDescribe(name: string, of: AssetKey, { job, resolves, presented }: Asked): boolean {
  if (name === 'sslCertificate') return presented.some((certificate) => isSame(of, certificate));
  if (!isSame(of, job.asset)) return false;
  if (name === 'dns') return resolves;
  return job.address !== null && ['port', 'sslConnection', 'screenshot'].includes(name);
}

function isAbout(fact: Fact, asked: Asked, probe: Probe): boolean {
  const { job } = asked;
  switch (fact.kind) {
    case 'link':
      return (
        isWellFormed(fact.to) &&
        canLink(fact.from ?? job.asset, fact.relation, fact.to) &&
        mayTellOf(fact.relation, asked, fact.to) &&
        mayStartAt(fact.from ?? job.asset, fact.relation, asked)
      );
    case 'absence':
    case 'noOtherLinks':
      return mayTellOf(fact.relation, asked);
    case 'metadata':
      return mayDescribe(fact.name, fact.of ?? job.asset, asked);
    case 'existence':
      return probe.confirmsNames ?? false;
    case 'inapplicable':
      return job.asset.type === 'port';
    case 'picture':
      return (
        /^https?:\/\//.test(fact.url) && fact.digest === KNOWN.screenshot.safeParse(job.known).data?.sitting?.digest
      );
    default:
      // The other kinds can name nothing but the job's subject.
      return true;
  }
}

function checksOf(job: ScanJob, probe: Probe, checks: readonly Check[]): Set<string> {
  const own = checks.filter(({ reads, alsoReads }) => reads.id === probe.id || alsoReads?.id === probe.id);
  const { templates = [], standing = [] } =
    (probe.verdicts && KNOWN['community-templates'].safeParse(job.known).data) ?? {};
  return new Set([...own.map(({ id }) => id), ...templates.map(({ checkId }) => checkId), ...standing]);
}

function sizeOf(seen: unknown): number {
  try {
    return JSON.stringify(seen ?? null).length;
  } catch {
    // It is nested too deeply to be written.
    return Infinity;
  }
}

function objectionTo(report: ScanReport, job: ScanJob, { probes, checks }: Repertoire): string | undefined {
  const probe = probes.find(({ id }) => id === job.probe);
  const checkIds = Object.keys(report.checks);
  if (!probe) return 'there is no such probe';
  if (report.outcome === 'closed' && !job.site && job.asset.type !== 'port') return 'the job has no port to be closed';
  if (report.outcome !== 'observed')
    return report.facts.length + checkIds.length + report.followers.length > 0
      ? 'it has results and observed nothing'
      : undefined;

  const known = checksOf(job, probe, checks);
  const strayCheck = checkIds.find((id) => !known.has(id));
  if (strayCheck !== undefined) return `the job does not include the check ${strayCheck}`;
  // A follower that is turned off here is in no list, and is never scheduled.
  const strayProbe = probes.find(({ id, after }) => report.followers.includes(id) && after?.probe.id !== probe.id);
  if (strayProbe) return `the probe ${strayProbe.id} does not follow this one`;
  const isFollowed = probes.some(({ after }) => after?.probe.id === probe.id);
  if (isFollowed && sizeOf(report.seen) > MAX_FOLLOWED[job.address ? 'ofHost' : 'passive'])
    return 'its observation is too large';

  const asked = {
    job,
    resolves: job.asset.type === 'domain' && (probe.confirmsNames ?? false),
    presented: factsOf(report.facts, 'link').flatMap(({ relation, to }) => (relation === 'presents' ? [to] : [])),
  };
  const strayFact = report.facts.find((fact) => !isAbout(fact, asked, probe));
  return strayFact && `the job cannot have shown ${JSON.stringify({ ...strayFact, data: undefined })}`;
}

const refused = (reason: string): ScanReport =>
  emptyReport('failed', `The agent's report was refused: ${truncate(storable(reason), 300)}.`);

/** What an agent sent, if it is a report that says only what its job could have shown. Otherwise the job has failed. */
export function vetReport(given: unknown, job: ScanJob, repertoire: Repertoire): ScanReport {
  const report = readUntrusted(scanReport, given);
  if (!report) return refused('it is malformed');
  const objection = objectionTo(report, job, repertoire);
  if (objection) return refused(objection);
  return report.problem === undefined ? report : { ...report, problem: truncate(report.problem, MAX_PROBLEM) };
}
