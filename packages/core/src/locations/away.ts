import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { ago, minutes } from '@foreshore/shared/time';

/** Long enough for a restart or an upgrade. */
const PATIENCE = minutes(5);

/** Tells each tenant that has a root scanned from there, once for each absence, that a location has no agent. */
export async function raiseAbsences({ database }: Runtime): Promise<void> {
  await systemDb(database).$executeRaw`
    INSERT INTO events (tenant_id, action, level, data)
    SELECT DISTINCT r.tenant_id, 'location-away', 'error'::event_level, jsonb_build_object('locationId', l.id, 'name', l.name)
    FROM locations l JOIN roots r ON r.location_id = l.id JOIN assets a ON a.tenant_id = r.tenant_id AND a.id = r.asset_id
    WHERE l.attended_until < ${ago(PATIENCE)} AND a.access <> 'none'
      AND NOT EXISTS (
        SELECT FROM events WHERE tenant_id = r.tenant_id AND created_at > l.attended_until AND action = 'location-away'
          AND data ->> 'locationId' = l.id::text)`;
}
