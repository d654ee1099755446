import { systemDb } from '@foreshore/db/system';
import { tenantsWithFailedSources } from '@foreshore/ledger/coverage';
import type { Runtime } from '@foreshore/runtime';
import { uniqueBy } from '@foreshore/shared/collections';
import { invalid } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import {
  type Exposure,
  type ExposureQuestion,
  type exposureTotals,
  verdict,
} from '@foreshore/shared/schemas/portfolio';
import type { z } from 'zod';
import { matchesForCve } from './cve-matches.ts';
import { concernOf, withGaps } from './gaps.ts';
import { type Match, matchesFor, nobodyChecked, type Search, searchOf } from './matches.ts';
import { describeQuestion, type Question, readQuestion } from './question.ts';
import { tenantsFor } from './reach.ts';

const MAX_ROWS = 100_000;

interface Answer {
  question: Question;
  tenantIds: string[];
  rows: Exposure[];
}

/** Throws a 422 where there would be no row but "not checked". */
async function matchesForCves(search: Search, ids: string[]): Promise<Match[]> {
  const found: Match[][] = [];
  for (const id of ids) {
    const { matches, obstacle } = await matchesForCve(search, id);
    if (obstacle && matches.length === 0) throw invalid('cve', `${obstacle} Search by product and version instead.`);
    found.push(matches, obstacle ? nobodyChecked(search, obstacle) : []);
  }
  return found.flat();
}

/** Who among the caller's tenants is affected, who may be, and where there is no telling. It sends no packet. */
export async function findExposures({ database }: Runtime, caller: Identity, asked: ExposureQuestion): Promise<Answer> {
  const db = systemDb(database);
  const tenants = new Map(tenantsFor(caller, 'view', 'Issue', asked.tenantID).map((tenant) => [tenant.id, tenant]));
  const tenantIds = [...tenants.keys()];
  const search = await searchOf(db, tenantIds);
  const question = readQuestion(asked, search.known);
  const seen = await (question.kind === 'cves' ? matchesForCves(search, question.ids) : matchesFor(search, question));
  const unclear = seen.filter((match) => match.verdict !== 'clear');
  const matches = await withGaps(search, unclear, concernOf(question), MAX_ROWS + 1);
  if (matches.length > MAX_ROWS)
    throw invalid('tenantID', `The answer has over ${MAX_ROWS.toLocaleString('en')} rows. Ask about fewer customers.`);

  const rank = ({ verdict: kind }: Exposure): number => verdict.options.indexOf(kind);
  const textOf = ({ tenant, asset, detail }: Exposure): string =>
    [tenant.name, tenant.id, asset?.value, detail].join(' ');
  const found = matches.flatMap((match) => {
    const tenant = tenants.get(match.tenantId);
    return tenant && match.verdict !== 'clear' ? [{ ...match, verdict: match.verdict, tenant }] : [];
  });
  const rows = uniqueBy(found, textOf).toSorted(
    (one, other) => rank(one) - rank(other) || textOf(one).localeCompare(textOf(other)),
  );
  return { question, tenantIds, rows };
}

export async function countExposures(
  runtime: Runtime,
  caller: Identity,
  asked: ExposureQuestion,
): Promise<z.output<typeof exposureTotals>> {
  const { question, tenantIds, rows } = await findExposures(runtime, caller, asked);
  const customersIn = (some: Exposure[]): Set<string> => new Set(some.map(({ tenant }) => tenant.id));
  const of = (kind: Exposure['verdict']): { rows: number; customers: number } => {
    const some = rows.filter((row) => row.verdict === kind);
    return { rows: some.length, customers: customersIn(some).size };
  };
  const listed = customersIn(rows);
  const clear = tenantIds.filter((id) => !listed.has(id));
  return {
    understoodAs: describeQuestion(question),
    customers: tenantIds.length,
    clearCustomers: clear.length,
    clearWithFailedSources: (await tenantsWithFailedSources(systemDb(runtime.database), clear)).length,
    byVerdict: { affected: of('affected'), versionUnknown: of('versionUnknown'), notChecked: of('notChecked') },
  };
}
