import { rowsOf, type TenantDb } from '@foreshore/db';
import type { Probe } from '@foreshore/scanner';
import { type ClaimedTask, isAllowed } from './claim.ts';

/** Notes that probes are about to contact addresses. It comes first, so that a worker's death cannot lose it. */
export async function recordVisits(db: TenantDb, probes: readonly Probe[], tasks: ClaimedTask[]): Promise<void> {
  const visits = tasks.flatMap((task) => {
    const probe = probes.find(({ id }) => id === task.probe);
    return probe && task.address && isAllowed(probe, task)
      ? [{ address: task.address, assetId: task.asset.id, probe: probe.id }]
      : [];
  });
  if (visits.length === 0) return;
  const { tenantId } = db;
  await db.$executeRaw`
    INSERT INTO visits AS v (tenant_id, address, hour, root_value, authorisation, probes, first_at, last_at)
    SELECT ${tenantId}::uuid, address, date_trunc('hour', now()), root.value,
           (array_agg(jsonb_build_object(
             'method', r.verification_method, 'verifiedAt', r.verified_at, 'approvedBy', r.approved_by,
             'authorisedBy', r.authorised_by, 'contractReference', r.contract_reference)))[1],
           array_agg(DISTINCT probe), now(), now()
    FROM ${rowsOf(visits, { address: 'text', assetId: 'uuid', probe: 'text' })}
    CROSS JOIN LATERAL (
      SELECT id, value FROM assets WHERE tenant_id = ${tenantId}::uuid
        AND id = (SELECT root_asset_id FROM assets WHERE tenant_id = ${tenantId}::uuid AND id = "assetId") OFFSET 0) root
    JOIN roots r ON r.tenant_id = ${tenantId}::uuid AND r.asset_id = root.id
    GROUP BY address, root.value ORDER BY address, root.value
    ON CONFLICT (address, hour, tenant_id, root_value) DO UPDATE
    SET last_at = excluded.last_at, probes = ARRAY(SELECT DISTINCT unnest(v.probes || excluded.probes) ORDER BY 1)`;
}
