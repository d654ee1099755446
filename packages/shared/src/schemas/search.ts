import { z } from 'zod';
import { asset } from './assets.ts';
import { anyOf, id, orderBy, paging, queryText, unfinishedQueryText } from './common.ts';
import { hostCoverage } from './coverage.ts';
import { tenantRef } from './portfolio.ts';

const ORDERS = ['value', 'type', 'createdAt', 'lastSeenAt'] as const;

const customers = { tenantID: anyOf(id).describe('Among your own tenants. By default, all of them.') };

export const search = z.object({ query: queryText.default('') });
export const portfolioSearch = search.extend(customers);

const listed = { ...paging.shape, withMeta: z.boolean().default(false) };

export const searchPage = search.extend({ ...listed, orderBy: orderBy(ORDERS, '-createdAt') });
export type SearchPage = z.output<typeof searchPage>;

export const portfolioSearchPage = portfolioSearch.extend({
  ...listed,
  orderBy: orderBy(['customer', ...ORDERS], 'customer'),
});
export type PortfolioSearchPage = z.output<typeof portfolioSearchPage>;

export const searchHit = asset.extend({
  hostnames: z.array(z.string()),
  service: z.string().nullable().describe('For a port: what it speaks.'),
  products: z.array(z.object({ name: z.string(), version: z.string().describe('Empty when it is not known.') })),
  title: z.string().nullable().describe('Of its web page. A login page is preferred.'),
});
export type SearchHit = z.input<typeof searchHit>;

export const portfolioSearchHit = searchHit.extend({ tenant: tenantRef });

export const FACETS = ['type', 'port', 'product', 'country'] as const;
export type Facet = (typeof FACETS)[number];

const facetValue = z.object({
  value: z.string(),
  count: z.int(),
  query: z.string().describe('The query, narrowed to this value.'),
});

export const searchSummary = z.object({
  total: z.int(),
  facets: z.record(z.enum(FACETS), z.array(facetValue)).describe('The commonest values among the matches.'),
  customers: z.array(tenantRef.extend({ count: z.int() })).describe('Those with matches, the most first.'),
  notChecked: z.object({
    hosts: hostCoverage.omit({ gaps: true }),
    customers: z.int().describe('Those with a host that was not checked in full, or with no host at all.'),
    unknownVersions: z.int().describe('Further assets that would match if their version turned out to.'),
  }),
  warnings: z.array(z.object({ message: z.string() })),
});
export type SearchSummary = z.output<typeof searchSummary>;

export const unfinishedQuery = z.object({
  query: unfinishedQueryText.default(''),
  at: z.int().min(0).optional().describe("The cursor's index in the query. By default, its end."),
});
export type UnfinishedQuery = z.output<typeof unfinishedQuery>;

const span = { start: z.int(), end: z.int() };

export const completions = z.object({
  ...span,
  options: z
    .array(z.object({ text: z.string(), description: z.string() }))
    .describe('Each can take the place of the characters from `start` up to `end`.'),
  problem: z
    .object({ message: z.string(), ...span })
    .nullable()
    .describe('Why the query cannot be read as it is.'),
});
export type Completions = z.output<typeof completions>;
