import { sql, type Transaction } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { ACTION_ID } from '@foreshore/ledger/issues';
import type { Runtime } from '@foreshore/runtime';
import { groupBy } from '@foreshore/shared/collections';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import { DUE_SOON_DAYS, NEW_DAYS, type QueueFilter } from '@foreshore/shared/schemas/desk';
import type { IssueFilter } from '@foreshore/shared/schemas/issues';
import type { TenantRef } from '@foreshore/shared/schemas/portfolio';
import { ago, days, fromNow } from '@foreshore/shared/time';
import { rankActions, type RankedAction, type Risk, risksQuery } from '../../triage/fix-first/index.ts';
import { countedIssues } from '../../triage/issues/index.ts';
import { acrossTenants, tenantsFor } from '../portfolio/reach.ts';
import { OPEN, type RowKey, rowIdOf } from './row-id.ts';
import { snoozesFor } from './snoozes.ts';

export interface RankedRow {
  id: string;
  tenant: TenantRef;
  action: RankedAction;
  snoozedUntil: Date | null;
}

const issueFilterOf = (caller: Identity, filter: QueueFilter): IssueFilter => ({
  nameIncludes: filter.nameIncludes,
  rating: filter.rating,
  isKev: filter.isKev || undefined,
  assigneeID: filter.isMine ? [caller.id] : undefined,
  isAssigned: filter.isUnassigned ? false : undefined,
  createdAtGte: filter.isNew ? ago(days(NEW_DAYS)) : undefined,
  dueAtLte: filter.isDueSoon ? fromNow(days(DUE_SOON_DAYS)) : undefined,
});

/** Tells whether a row has an open issue that matches. */
async function rowsWith(
  system: Transaction,
  tenants: TenantRef[],
  filter: IssueFilter,
): Promise<(rowId: string) => boolean> {
  if (Object.values(filter).every((value) => value === undefined)) return () => true;
  const keys = await system.$queryRaw<RowKey[]>(
    acrossTenants(
      tenants,
      (tenantId) => sql`
        SELECT ${tenantId}::uuid AS "tenantId", ${ACTION_ID} AS "actionId" FROM ${countedIssues({ tenantId }, { ...filter, ...OPEN })}
        GROUP BY 2 HAVING sum(i.count) > 0`,
    ),
  );
  const ids = new Set(keys.map(rowIdOf));
  return (rowId) => ids.has(rowId);
}

/**
 * The actions of the caller's tenants, most urgent first, snoozed ones too. A filter picks rows and never trims one, so
 * that what is done to a row is done to all that it shows.
 */
export async function rankRows({ database }: Runtime, caller: Identity, filter: QueueFilter): Promise<RankedRow[]> {
  const tenants = tenantsFor(caller, 'view', 'Issue', filter.tenantID);
  if (tenants.length === 0) return [];
  const system = systemDb(database);
  const risks = await system.$queryRaw<(Risk & { tenantId: string })[]>(
    acrossTenants(
      tenants,
      (tenantId) => sql`SELECT ${tenantId}::uuid AS "tenantId", * FROM (${risksQuery({ tenantId }, OPEN)}) risks`,
    ),
  );
  const byTenant = groupBy(risks, ({ tenantId }) => tenantId);
  const isWanted = await rowsWith(system, tenants, issueFilterOf(caller, filter));
  const snoozeOf = await snoozesFor(system, caller);

  return tenants
    .flatMap((tenant) =>
      rankActions(byTenant.get(tenant.id) ?? []).map((action) => {
        const id = rowIdOf({ tenantId: tenant.id, actionId: action.id });
        return { id, tenant, action, snoozedUntil: snoozeOf(id, action.risks) };
      }),
    )
    .filter(({ id }) => isWanted(id))
    .toSorted((one, other) => other.action.priority - one.action.priority || one.id.localeCompare(other.id));
}
