import type { IssueFilter } from '@foreshore/shared/schemas/issues';

/** A row of the queue is one fix-first action of one tenant. */
export interface RowKey {
  tenantId: string;
  actionId: string;
}

export const rowIdOf = ({ tenantId, actionId }: RowKey): string => `${tenantId}:${actionId}`;

export function keyOf(rowId: string): RowKey {
  const [tenantId = '', ...action] = rowId.split(':');
  return { tenantId: tenantId.toLowerCase(), actionId: action.join(':') };
}

export const OPEN: IssueFilter = { status: ['open'] };

export const issuesOf = (actionId: string): IssueFilter => ({ ...OPEN, actionID: actionId });
