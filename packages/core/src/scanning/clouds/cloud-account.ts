import type { TenantDb } from '@foreshore/db';
import { CLOUDS } from '@foreshore/shared/clouds';
import type { AssetKey, DiscoveryMethod, Relation } from '@foreshore/shared/graph';
import { addressKey, again, type Fact, gap, gone, link, missed, nameKey } from '@foreshore/shared/scanning/facts';
import { ownNames } from '@foreshore/shared/scanning/own-names';
import type { Scope, Subject } from '@foreshore/shared/scanning/subject';
import { otherDomains, suggest } from '@foreshore/shared/scanning/suggest';
import { plural } from '@foreshore/shared/text';
import { hours, minutes } from '@foreshore/shared/time';
import {
  describeGaps,
  heldAddresses,
  keepRecords,
  noteSync,
  type RecordWithOrigins,
  sealedCredentials,
  type Resource,
  type Sync,
  syncCloudAccount,
} from '../../inventory/clouds/index.ts';
import { defineServerProbe } from '../server-probe.ts';
import { type DanglingRecords, findDangling } from './dangling.ts';
import { type Absences, absencesOf, type Holding } from './holdings.ts';
import { withOrigins } from './origins.ts';

const ID = 'cloud-account';

interface CloudObservation extends Sync, Absences {
  records: RecordWithOrigins[];
  dangling: DanglingRecords;
}

async function lastObservation(db: TenantDb, { asset }: Subject): Promise<CloudObservation | undefined> {
  const [row] = await db.$queryRaw<{ data: CloudObservation }[]>`
    SELECT o.data FROM tasks t JOIN observations o ON o.tenant_id = t.tenant_id AND o.task_id = t.id
    WHERE t.tenant_id = ${db.tenantId}::uuid AND t.asset_id = ${asset.id}::uuid AND t.probe = ${ID}`;
  return row?.data;
}

async function originsOfAliases(db: TenantDb, { asset }: Subject): Promise<Record<string, string[]>> {
  const where = { tenantId: db.tenantId, accountId: asset.id, type: 'CNAME', isProxied: true };
  return Object.fromEntries((await db.cloudRecord.findMany({ where })).map(({ id, origins }) => [id, origins]));
}

const originResources = ({ zone, name, origins }: RecordWithOrigins): Resource[] =>
  origins.map((value) => ({ kind: 'proxied', value, service: 'records', region: zone, origin: `Origin of ${name}` }));

function endOf({ kind, value }: Holding): [Relation, AssetKey] {
  if (kind === 'issued') return ['wasIssued', nameKey(value)];
  return [kind === 'proxied' ? 'proxiesTo' : 'contains', addressKey(value)];
}

/** A name that the customer typed is theirs only under a verified root. Any other just suggests its domain. */
function factsOf(resource: Resource, method: DiscoveryMethod, scope: Scope): Fact[] {
  const { kind, value, origin: detail } = resource;
  if (kind !== 'listed') return [link(...endOf(resource), method, { detail })];
  return [
    ...ownNames([value], scope).map((name) => link('lists', nameKey(name), method, { detail })),
    ...otherDomains([value], scope).map((domain) =>
      suggest(domain, method, `Your account ${scope.root.value} names it: ${detail}.`),
    ),
  ];
}

export const cloudAccount = defineServerProbe({
  id: ID,
  title: 'Cloud account',
  accepts: ['cloud'],
  owedBy: () => true,
  // However rarely it is scanned, since a released address must not stay in the rolling sweep.
  every: hours(24),
  concurrency: 4,
  timeout: minutes(30),

  recall: async (db, subject) => ({
    sealed: await sealedCredentials(db, subject.asset.id),
    held: await heldAddresses(db, subject.asset.id),
    last: await lastObservation(db, subject),
    earlier: await originsOfAliases(db, subject),
  }),

  async observeOnServer(_, { known, network, signal, owns }, runtime): Promise<CloudObservation> {
    const { sealed, held, last, earlier } = known;
    const read = await syncCloudAccount(runtime, sealed, signal);
    const records = await withOrigins(read.records, { dns: network.dns, owns, earlier });
    const sync = { ...read, records, resources: [...read.resources, ...records.flatMap(originResources)] };
    const absences = absencesOf([...(last?.resources ?? []), ...(last?.unconfirmed ?? [])], sync);
    const before = last?.dangling.found ?? [];
    if (sync.problem) return { ...sync, ...absences, dangling: { found: before, unanswered: [] } };

    const justNow = new Set(absences.released.map(({ value }) => value));
    const present = new Set(sync.resources.map(({ value }) => value));
    const lost = held.filter(({ address, isGone }) => (isGone || justNow.has(address)) && !present.has(address));
    const released = new Set(lost.map(({ address }) => address));
    const pointers = sync.resources.filter(({ pointsTo }) => pointsTo?.some((address) => released.has(address)));
    const suspects = [...lost.flatMap(({ names }) => names), ...pointers.map(({ value }) => value)];
    return { ...sync, ...absences, dangling: await findDangling(network.dns, { suspects, released, before }) };
  },

  async keep(db, sync, { asset }) {
    const isCurrent = await noteSync(db, asset.id, sync);
    if (isCurrent && !sync.problem) await keepRecords(db, asset.id, sync);
  },

  interpret({ provider, state, problem, resources, gaps, unconfirmed, released, dangling }, _, scope) {
    const mayPass = state === 'failed' || gaps.some(({ missing }) => !missing);
    return [
      ...resources.flatMap((resource) => factsOf(resource, CLOUDS[provider].method, scope)),
      ...unconfirmed.map((holding) => missed(...endOf(holding))),
      ...released.map((holding) => gone(...endOf(holding))),
      ...(problem ? [problem] : describeGaps(provider, gaps)).map(gap),
      ...(dangling.unanswered.length > 0
        ? [gap(`DNS did not answer for ${plural(dangling.unanswered.length, 'name')} that led to a released address.`)]
        : []),
      ...(mayPass ? [again(hours(1))] : []),
    ];
  },
});
