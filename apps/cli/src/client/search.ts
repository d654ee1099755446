import type { SearchHit, SearchSummary } from '@foreshore/shared/schemas/search';
import { plural } from '@foreshore/shared/text';
import { openApi, type Sent } from './api.ts';
import { asJson, print, printable, table } from './terminal.ts';

interface Options {
  format: 'table' | 'json';
  limit?: number;
  portfolio?: boolean;
  tenant?: string;
}

type Hit = SearchHit & { tenant?: { name: string } };

const HEADER = ['TYPE', 'ASSET', 'NAMES', 'SERVICE', 'PRODUCTS', 'ISSUES'];

const rowOf = ({ type, value, hostnames, service, products, issuesCount, tenant }: Sent<Hit>): string[] => [
  type,
  value,
  hostnames.filter((name) => name !== value).join(', '),
  service ?? '',
  products.map(({ name, version }) => `${name} ${version}`.trim()).join(', '),
  String(issuesCount),
  tenant?.name ?? '',
];

export async function runSearch(words: string[], { format, limit, portfolio, tenant }: Options): Promise<void> {
  const api = await openApi(tenant);
  const route = portfolio ? '/portfolio/search' : '/search';
  const query = words.join(' ');
  const hits = await api.list<Hit>(route, { query, orderBy: portfolio ? 'customer' : 'value' }, limit);
  if (format === 'json') await print(asJson(hits));
  else if (hits.length > 0) await print(table([...HEADER, portfolio ? 'CUSTOMER' : ''], hits.map(rowOf)));

  const { total, notChecked, warnings } = await api.get<SearchSummary>(`${route}/summary`, { query });
  const { hosts, unknownVersions } = notChecked;
  const remarks = [
    `${plural(total, 'asset')} found${hits.length < total ? `, of which ${hits.length} are shown` : ''}.`,
    hosts.checked < hosts.total &&
      `Not checked in full: ${hosts.total - hosts.checked} of ${plural(hosts.total, 'host')}.`,
    unknownVersions > 0 && `The version is not known on ${plural(unknownVersions, 'more asset')}.`,
    ...warnings.map(({ message }) => message),
  ];
  console.error(printable(remarks.filter(Boolean).join(' ')));
}
