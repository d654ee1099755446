import type { Campaign, Transaction } from '@foreshore/db';
import type { Concern } from '@foreshore/ledger/coverage';
import { unique } from '@foreshore/shared/collections';
import { invalid } from '@foreshore/shared/errors';
import { MAX_CAMPAIGN_CVES, type NewCampaign } from '@foreshore/shared/schemas/campaigns';
import { cvesIn } from '@foreshore/shared/software/question';
import { concernOf } from '../portfolio/gaps.ts';
import { searchOf } from '../portfolio/matches.ts';
import { describeQuestion, type Question, readQuestion } from '../portfolio/question.ts';

export type ProductQuestion = Exclude<Question, { kind: 'cves' }>;

/** What a campaign looks for. */
export interface Terms extends Pick<Campaign, 'cves' | 'product' | 'template'> {
  question: ProductQuestion | null;
}

export const termsOf = ({ cves, product, template, question }: Campaign): Terms => ({
  cves,
  product,
  template,
  question: question as ProductQuestion | null,
});

/** The gaps that could hide what it looks for. Ports beside CVEs or a template do not make the software matter less. */
export function concernsOf({ cves, question, template }: Terms): Concern[] {
  const concern = concernOf(question);
  return cves.length > 0 || template ? unique([concern, 'software']) : [concern];
}

function readCves(texts: string[]): string[] {
  const ids = texts
    .filter((text) => text.trim())
    .flatMap((text) => {
      const found = cvesIn(text, 'cves');
      if (!found) throw invalid('cves', `"${text}" is no CVE. Enter an id such as CVE-2024-12345.`);
      return found;
    });
  if (unique(ids).length > MAX_CAMPAIGN_CVES) throw invalid('cves', `Give ${MAX_CAMPAIGN_CVES} CVEs at most.`);
  return unique(ids);
}

async function readProduct(db: Transaction, tenantIds: string[], product: string): Promise<ProductQuestion> {
  const question = readQuestion({ product }, (await searchOf(db, tenantIds)).known);
  if (question.kind === 'cves') throw invalid('product', 'That is a CVE. Give it among the CVEs.');
  return question;
}

async function readTemplate(db: Transaction, typed: string): Promise<string> {
  const key = { in: [typed, typed.toUpperCase(), typed.toLowerCase()] };
  const template = await db.template.findFirst({ where: { key, reason: null }, select: { key: true } });
  if (!template)
    throw invalid('template', `No template that can be run has the id "${typed}". An operator can upload it.`);
  return template.key;
}

const NONE: Terms = { cves: [], product: null, question: null, template: null };

/** Reads what is given and differs from `before`. Throws a 422 for what it does not understand. */
export async function readTerms(
  db: Transaction,
  tenantIds: string[],
  { cves, product, template }: Pick<NewCampaign, 'cves' | 'product' | 'template'>,
  before = NONE,
): Promise<Terms> {
  const terms = { ...before, cves: cves ? readCves(cves) : before.cves };
  if (product !== undefined && product !== before.product) {
    terms.product = product || null;
    terms.question = product ? await readProduct(db, tenantIds, product) : null;
  }
  if (template !== undefined && template !== before.template)
    terms.template = template ? await readTemplate(db, template) : null;
  if (terms.cves.length === 0 && !terms.question && !terms.template)
    throw invalid('cves', 'Give CVEs, a product or a template.');
  return terms;
}

export const describeTerms = ({ cves, question, template }: Terms): string =>
  [cves.join(', '), question && describeQuestion(question), template && `the check ${template}`]
    .filter(Boolean)
    .join('; ');
