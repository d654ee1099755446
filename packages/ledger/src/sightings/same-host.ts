import type { TenantDb } from '@foreshore/db';
import { groupBy, unique } from '@foreshore/shared/collections';
import { type AssetKey, OUTSIDE } from '@foreshore/shared/graph';
import { parseEndpoint } from '@foreshore/shared/values/addresses';

/** Where another source found something. It has a name or an address or both, and each is the tenant's. */
export interface Target {
  name?: string;
  address?: string;
  port?: number;
  protocol?: string;
  /** It depends on the name that was asked for, as a page does. */
  isOfSite?: boolean;
}

/** A CVE on an asset. */
type Candidate = AssetKey & { definitionId: string };

interface Neighbours {
  /** The names and addresses on which, or on whose ports, the targets' issues may be. */
  hosts: string[];
  /** Gives a way to find the candidate that is the same issue as a CVE at a target. */
  among: <T extends Candidate>(candidates: T[]) => (target: Target, cveId: string) => T | undefined;
}

const hostOf = ({ type, value }: AssetKey): string =>
  type === 'port' ? (parseEndpoint(value)?.address ?? value) : value;

/**
 * One scanner puts a CVE on a name, and another on the address and port behind it. The port's issue comes first, then
 * the host's own. A finding that has only an address joins a name's issue if no other name there has that CVE.
 */
export async function neighboursOf(db: TenantDb, targets: Target[]): Promise<Neighbours> {
  const names = unique(targets.flatMap(({ name }) => name ?? []));
  const addresses = unique(targets.flatMap(({ name, address }) => (name ? [] : (address ?? []))));
  const pairs = await db.$queryRaw<{ name: string; address: string }[]>`
    SELECT DISTINCT n.value AS name, ip.value AS address FROM assets a, LATERAL (
      SELECT * FROM links WHERE tenant_id = a.tenant_id AND from_id = a.id AND a.type = 'domain'
      UNION ALL SELECT * FROM links WHERE tenant_id = a.tenant_id AND to_id = a.id AND a.type <> 'domain') l
    JOIN assets n ON n.tenant_id = l.tenant_id AND n.id = l.from_id
    JOIN assets ip ON ip.tenant_id = l.tenant_id AND ip.id = l.to_id
    WHERE a.tenant_id = ${db.tenantId}::uuid AND a.value = ANY(${[...names, ...addresses]}::text[])
      AND a.inside_of = ${OUTSIDE}::uuid AND l.relation = 'resolvesTo' AND l.gone_at IS NULL ORDER BY 1, 2`;
  const byName = groupBy(pairs, ({ name }) => name);
  const byAddress = groupBy(pairs, ({ address }) => address);

  return {
    hosts: unique([...targets, ...pairs].flatMap(({ name, address }) => [name ?? [], address ?? []].flat())),
    among<T extends Candidate>(candidates: T[]) {
      const index = groupBy(candidates, (one) => `${hostOf(one)} ${one.definitionId}`);
      return ({ name, address, port, protocol = 'tcp' }, cveId) => {
        const on = (host = ''): T[] => index.get(`${host} ${cveId}`) ?? [];
        const isSamePort = ({ type, value }: T): boolean =>
          type === 'port' && protocol === 'tcp' && (port === undefined || parseEndpoint(value)?.port === port);
        const onServer = address ? on(address) : (byName.get(name ?? '') ?? []).flatMap((pair) => on(pair.address));
        const onNames = name ? on(name) : (byAddress.get(address ?? '') ?? []).flatMap((pair) => on(pair.name));
        return (
          onServer.find(isSamePort) ??
          onServer.find(({ type }) => type !== 'port') ??
          (onNames.length === 1 ? onNames[0] : undefined)
        );
      };
    },
  };
}
