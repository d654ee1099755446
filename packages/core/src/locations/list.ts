import type { Agent, Location } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { unique } from '@foreshore/shared/collections';
import type { LocationState, LocationView, ScanAddresses } from '@foreshore/shared/schemas/locations';

/** `agents` has the latest first. */
function stateOf({ secretHash, agents }: Location & { agents: Agent[] }): LocationState {
  if (!secretHash) return 'revoked';
  if (agents.some(({ expiresAt }) => expiresAt > new Date())) return 'online';
  if (!agents[0]) return 'new';
  return agents[0].problem ? 'refused' : 'away';
}

/** A tenant's own locations and the installation's, with its own roots counted. With no tenant: the installation's, with all. */
export async function listLocations({ database }: Runtime, tenantId: string | null): Promise<LocationView[]> {
  const db = systemDb(database);
  const locations = await db.location.findMany({
    where: { OR: [{ tenantId }, { tenantId: null }] },
    include: { agents: { orderBy: { seenAt: 'desc' } } },
    orderBy: [{ name: 'asc' }, { id: 'asc' }],
  });
  const roots = await db.root.groupBy({
    by: ['locationId'],
    where: { tenantId: tenantId ?? undefined, locationId: { not: null } },
    _count: true,
  });

  return locations.map((location) => {
    const state = stateOf(location);
    const agents = location.agents.map((agent) => ({
      ...agent,
      isOnline: state === 'online' && agent.expiresAt > new Date(),
      lastContactAt: agent.seenAt,
    }));
    const current =
      state === 'online'
        ? agents.filter(({ isOnline }) => isOnline)
        : agents.filter(({ problem }) => !problem).slice(0, 1);
    return {
      ...location,
      state,
      isInside: location.tenantId !== null,
      addresses: unique(current.flatMap(({ addresses }) => addresses)).toSorted(),
      lastContactAt: agents[0]?.seenAt ?? null,
      rootsCount: roots.find(({ locationId }) => locationId === location.id)?._count ?? 0,
      agents: location.tenantId === tenantId ? agents : [],
    };
  });
}

/** What a tenant's firewalls should allow: the server's addresses, and those of the locations that it has roots at. */
export async function listScanAddresses(runtime: Runtime, tenantId: string): Promise<ScanAddresses> {
  const workers = await systemDb(runtime.database).workerProcess.findMany();
  const used = (await listLocations(runtime, tenantId)).filter(({ rootsCount }) => rootsCount > 0);
  return [
    { location: null, addresses: unique(workers.flatMap(({ addresses }) => addresses)).toSorted() },
    ...used.map((location) => ({ location, addresses: location.addresses })),
  ];
}
