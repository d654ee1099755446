import { searchAssets, summariseSearch } from '@foreshore/core/inventory/search';
import { completePortfolioQuery, searchPortfolio, summarisePortfolioSearch } from '@foreshore/core/providers/portfolio';
import { completeQuery } from '@foreshore/core/query';
import { pageOf } from '@foreshore/shared/schemas/common';
import * as schemas from '@foreshore/shared/schemas/search';
import type { CsvColumn, CsvLayout } from '../http/csv-columns.ts';
import { permitted, signedIn } from '../procedures.ts';

const COLUMNS: CsvColumn<schemas.SearchHit>[] = [
  'value',
  'type',
  'hostnames',
  'service',
  { heading: 'products', of: ({ products }) => products.map(({ name, version }) => `${name} ${version}`.trim()) },
  'title',
  'issuesCount',
  'tags',
  'rootAsset.value',
  'location.name',
  'createdAt',
  'lastSeenAt',
  'id',
];

/** With `withMeta`, every field instead. */
const csvWith =
  (...first: string[]): CsvLayout =>
  (input: Partial<schemas.SearchPage>) =>
    input.withMeta ? undefined : { columns: [...first, ...COLUMNS], input };

const inTenant = permitted('view', 'Asset');
const inPortfolio = signedIn('view', 'Portfolio');

export const list = inTenant
  .meta({ rest: 'GET /search', summary: 'List the assets that match a query', csv: csvWith() })
  .input(schemas.searchPage)
  .output(pageOf(schemas.searchHit))
  .query(({ ctx, input }) => searchAssets(ctx.db, input));

export const summary = inTenant
  .meta({ rest: 'GET /search/summary', summary: "Count a query's matches by kind, and what was not checked" })
  .input(schemas.search)
  .output(schemas.searchSummary)
  .query(({ ctx, input }) => summariseSearch(ctx.db, [{ id: ctx.tenantId, name: ctx.tenantName }], input.query));

export const completions = inTenant
  .meta({ rest: 'GET /search/completions', summary: 'What could be typed next in a query, and what is wrong with it' })
  .input(schemas.unfinishedQuery)
  .output(schemas.completions)
  .query(({ ctx, input }) => completeQuery(ctx.db, [ctx.tenantId], input));

export const portfolioList = inPortfolio
  .meta({
    rest: 'GET /portfolio/search',
    summary: 'List the assets that match a query in all your tenants',
    csv: csvWith('tenant.name'),
  })
  .input(schemas.portfolioSearchPage)
  .output(pageOf(schemas.portfolioSearchHit))
  .query(({ ctx, input }) => searchPortfolio(ctx.runtime, ctx.caller, input));

export const portfolioSummary = inPortfolio
  .meta({ rest: 'GET /portfolio/search/summary', summary: 'The same search, counted, with what was not checked' })
  .input(schemas.portfolioSearch)
  .output(schemas.searchSummary)
  .query(({ ctx, input }) => summarisePortfolioSearch(ctx.runtime, ctx.caller, input));

export const portfolioCompletions = inPortfolio
  .meta({ rest: 'GET /portfolio/search/completions', summary: 'What could be typed next, from all your tenants' })
  .input(schemas.unfinishedQuery)
  .output(schemas.completions)
  .query(({ ctx, input }) => completePortfolioQuery(ctx.runtime, ctx.caller, input));
