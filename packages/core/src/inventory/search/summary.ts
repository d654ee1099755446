import { sql, type Sql, type Transaction } from '@foreshore/db';
import { countHosts } from '@foreshore/ledger/coverage';
import { CATALOGUE } from '@foreshore/scanner/technologies';
import { unique } from '@foreshore/shared/collections';
import { exactly } from '@foreshore/shared/query/kinds';
import { allOf, anyOf, leavesOf, replaceLeaves } from '@foreshore/shared/query/tree';
import type { TenantRef } from '@foreshore/shared/schemas/portfolio';
import type { SearchSummary } from '@foreshore/shared/schemas/search';
import { onAssets } from '../../query/compile.ts';
import { assetsWhere } from '../../query/conditions.ts';
import type { Query } from '../../query/field.ts';
import { FIELDS } from '../../query/fields/index.ts';
import { readQuery } from '../../query/read.ts';
import { inEach } from '../../query/tenants.ts';
import { countMatches, facetsOf } from './facets.ts';

type HostCounts = SearchSummary['notChecked']['hosts'];

/** Of a longer range, so many of its highest ports stand for all. Hardly any of those is a common one. */
const PORTS_OF_RANGE = 20;

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

function portsIn(query: Query): number[] {
  const ports = FIELDS.port.valuesIn(query).flatMap(({ from, above = 0, through, below = 65_536 }) => {
    const [first, last] = [from ?? above + 1, through ?? below - 1];
    return Array.from({ length: Math.min(PORTS_OF_RANGE, last - first + 1) }, (_, index) => last - index);
  });
  return unique(ports);
}

/** For each tenant. A host also counts as not checked if no scan has tried a port that the query asks about. */
async function hostsFor(db: Transaction, tenantIds: string[], query: Query): Promise<HostCounts[]> {
  const ports = portsIn(query);
  const inGeneral = await countHosts(db, tenantIds);
  const onPorts = ports.length > 0 ? await countHosts(db, tenantIds, { ports }) : inGeneral;
  return tenantIds.map((id) => (onPorts(id).checked < inGeneral(id).checked ? onPorts(id) : inGeneral(id)));
}

/** A product that hides its version has no issue for a CVE, so the query is widened to take those of the CVE's products. */
async function withUnversionedProducts(db: Transaction, query: Query): Promise<Query> {
  const ids = FIELDS.cve.valuesIn(query).map((parts) => parts.join('*'));
  const cves =
    ids.length > 0 ? await db.cve.findMany({ where: { id: { in: ids } }, select: { id: true, products: true } }) : [];
  return replaceLeaves(query, (leaf) => {
    const test: Query = { is: 'leaf', leaf };
    const asked = FIELDS.cve.valuesIn(test).flat();
    const cpes = new Set(cves.filter(({ id }) => asked.includes(id)).flatMap(({ products }) => products));
    const patterns = CATALOGUE.filter((product) => product.cpes.some((cpe) => cpes.has(cpe))).map(({ name }) =>
      exactly(name),
    );
    return anyOf(test, patterns.length > 0 && allOf(FIELDS.product.is({ patterns }), FIELDS.version.is('unknown')));
  });
}

async function countUnknownVersions(db: Transaction, tenantIds: string[], query: Query): Promise<number> {
  const wider = await withUnversionedProducts(db, query);
  if (FIELDS.version.valuesIn(wider).length === 0) return 0;
  const undecided = inEach(tenantIds, (tenant): Sql => {
    const matching = (asked: Query, matchesUnknown: boolean): Sql =>
      assetsWhere(tenant, onAssets(asked, { tenant, isRequired: true, matchesUnknown }));
    return sql`${matching(wider, true)} EXCEPT ${matching(query, false)}`;
  });
  const [row] = await db.$queryRaw<{ count: number }[]>`SELECT count(*)::int FROM ${undecided}`;
  return row?.count ?? 0;
}

/** What a query finds in some tenants, counted, and what it could not know about. */
export async function summariseSearch(db: Transaction, tenants: TenantRef[], text: string): Promise<SearchSummary> {
  const query = readQuery(text, 'assets');
  const tenantIds = tenants.map(({ id }) => id);
  const counts = await countMatches(db, tenantIds, text);
  const ofTypes = counts.filter(({ facet }) => facet === 'type');
  const customers = tenants.map((tenant) => ({
    ...tenant,
    count: sum(ofTypes.filter(({ tenantId }) => tenantId === tenant.id).map(({ count }) => count)),
  }));
  const hosts = await hostsFor(db, tenantIds, query);
  const totalOf = (part: keyof HostCounts): number => sum(hosts.map((own) => own[part]));
  return {
    total: sum(customers.map(({ count }) => count)),
    facets: facetsOf(counts, text),
    customers: customers.filter(({ count }) => count > 0).toSorted((one, other) => other.count - one.count),
    notChecked: {
      hosts: { total: totalOf('total'), checked: totalOf('checked'), partlyChecked: totalOf('partlyChecked') },
      customers: hosts.filter(({ total, checked }) => total === 0 || checked < total).length,
      unknownVersions: await countUnknownVersions(db, tenantIds, query),
    },
    warnings: unique(leavesOf(query).flatMap(({ doubts }) => doubts)).map((message) => ({ message })),
  };
}
