import { accountKey } from '@foreshore/core/identity/accounts';
import { systemDb } from '@foreshore/db/system';
import { seconds } from '@foreshore/shared/time';
import { type Crowd, percentile, TENANTS, timeOf, withCrowd } from './support/crowd.ts';
import type { Customer } from './support/many-tenants.ts';
import { report } from './support/measure.ts';
import { plantSearchable } from './support/searchable.ts';

const RUNS = 20;

/** A slow call is not made so often. Its figure is then its slowest run. */
const ENOUGH = seconds(4);

const QUERIES = [
  'type:port service:rdp first_seen:<7d',
  'login:true AND NOT cdn:*',
  'product:"Product 17" version:<1.4',
  '(port:443 OR port:444) tag:production',
  'name:*.brand-3.example',
  'ip:10.0.0.0/20 country:DE',
  'title:"sign in" header:server:product',
  'cert_expires:<30d cert_issuer:"Authority 2"',
  'cve:CVE-2020-1017',
  'severity:critical kev:true status:open',
];

const ON_ISSUES = ['severity:>=high status:open', 'kev:true service:rdp', 'overdue:true tag:production'];

/** A person who belongs to every tenant, the large one too. */
async function analystOf({ runtime, large }: Crowd): Promise<Customer> {
  const db = systemDb(runtime.database);
  const email = 'analyst@provider.example';
  const tenants = await db.tenant.findMany({ where: { assets: { some: {} } } });
  const memberships = { create: tenants.map(({ id }) => ({ tenantId: id, role: 'viewer' as const })) };
  const user = await db.user.upsert({ where: { email }, update: {}, create: { email, memberships } });
  return { tenantId: large.tenantId, key: await accountKey(runtime, user) };
}

await withCrowd(async (crowd) => {
  const { get, large } = crowd;
  await plantSearchable(systemDb(crowd.runtime.database));

  async function measure(heading: string, caller: Customer, route: string, queries: string[]): Promise<void> {
    console.log(heading);
    const all: number[] = [];
    for (const query of queries) {
      const path = `${route}?query=${encodeURIComponent(query)}`;
      const reply = (await (await get(caller, path)).json()) as {
        pagination?: { totalItems: number };
        data: { total?: number };
      };
      const matches = reply.pagination?.totalItems ?? reply.data.total;
      if (!matches) throw new Error(`Nothing matches ${query}, so its time would mean little`);
      const times: number[] = [];
      for (const end = performance.now() + ENOUGH; times.length < RUNS && performance.now() < end;)
        times.push(await timeOf(get, caller, path));
      report(
        `${query} (${matches.toLocaleString('en')} matches), p95 of ${times.length}`,
        percentile(times, 0.95),
        'ms',
      );
      all.push(percentile(times, 0.95));
    }
    report('the slowest', Math.max(...all), 'ms');
  }

  const analyst = await analystOf(crowd);
  await measure('Assets of the large tenant', large, '/search', QUERIES);
  await measure('Its issues', large, '/vulnerabilities', ON_ISSUES);
  await measure(`Assets of ${TENANTS} tenants`, analyst, '/portfolio/search', QUERIES);
  await measure('Counts and coverage of the large tenant', large, '/search/summary', QUERIES.slice(0, 3));
  await measure(`Counts and coverage of ${TENANTS} tenants`, analyst, '/portfolio/search/summary', QUERIES.slice(0, 3));
});
