import { type LockedDb, rowsOf, sql } from '@foreshore/db';
import type { Touched } from '../issues/index.ts';
import { type Found, markPresent, markWhere, type NotPresent } from '../sightings/index.ts';

const ON_THE_PORT: NotPresent = { state: 'withdrawn', reason: 'The same CVE on the port stands for it.' };

type OnPort = Pick<Found, 'placeId' | 'definitionId' | 'assetId'>;

async function cvesOnPorts(db: LockedDb, found: Found[]): Promise<OnPort[]> {
  const cves = found.filter(({ definitionId }) => definitionId.startsWith('CVE-'));
  if (cves.length === 0) return [];
  return db.$queryRaw`
    SELECT "placeId", "definitionId", a.id AS "assetId" FROM ${rowsOf(cves, { placeId: 'uuid', definitionId: 'text' })}
    JOIN tasks t ON t.tenant_id = ${db.tenantId}::uuid AND t.id = "placeId"
    JOIN assets a ON a.tenant_id = t.tenant_id AND a.type = 'port' AND a.value = t.target AND a.inside_of = t.inside_of
      AND a.id <> t.asset_id
    JOIN issues i ON i.tenant_id = t.tenant_id AND i.asset_id = a.id AND i.definition_id = "definitionId" AND i.location = ''`;
}

/**
 * Stores findings as present. A CVE that a template finds under a name joins the port's issue, if the server's version
 * shows it too. If the template came first, the issue that it opened on the name is withdrawn.
 */
export async function markFound(db: LockedDb, found: Found[]): Promise<Touched[]> {
  const onPorts = await cvesOnPorts(db, found);
  if (onPorts.length === 0) return markPresent(db, found);

  const joined = found.map((one) => ({
    ...one,
    ...onPorts.find(({ placeId, definitionId }) => placeId === one.placeId && definitionId === one.definitionId),
  }));
  const isOnTheName = sql`s.place_id = ANY(${onPorts.map(({ placeId }) => placeId)}::uuid[]) AND EXISTS (
    SELECT FROM ${rowsOf(onPorts, { placeId: 'uuid', definitionId: 'text', assetId: 'uuid' })}
    WHERE "placeId" = s.place_id AND "definitionId" = i.definition_id AND "assetId" <> i.asset_id)`;
  return [...(await markPresent(db, joined)), ...(await markWhere(db, isOnTheName, ON_THE_PORT))];
}
