import type { Runtime } from '@foreshore/runtime';
import { forTenants } from '@foreshore/runtime/tenants';
import { groupBy } from '@foreshore/shared/collections';
import { UserError } from '@foreshore/shared/errors';
import type { TenantRef } from '@foreshore/shared/schemas/portfolio';
import { type BulkResult, toBulkResult } from '@foreshore/shared/schemas/selection';

const NAMED = 10;

/** Acts in each tenant. One where that throws is skipped, and the result says which and why. */
export async function forEachCustomer(
  runtime: Runtime,
  tenants: TenantRef[],
  act: (tenant: TenantRef) => Promise<void>,
): Promise<BulkResult> {
  const refusals = new Map<string, string>();
  await forTenants(runtime, { to: 'act on a campaign', tenants: tenants.map(({ id }) => id) }, async (tenantId) => {
    for (const tenant of tenants.filter(({ id }) => id === tenantId)) {
      await act(tenant).catch((error: unknown) => {
        refusals.set(tenantId, error instanceof UserError ? error.message : 'Something went wrong. Try again.');
        if (!(error instanceof UserError)) throw error;
      });
    }
  });
  const skipped = tenants.filter(({ id }) => refusals.has(id));
  const objections = Array.from(groupBy(skipped, ({ id }) => refusals.get(id))).flatMap(([reason, alike]) => {
    const names = alike.slice(0, NAMED).map(({ name }) => name);
    const more = alike.length > NAMED ? ` and ${alike.length - NAMED} more` : '';
    return alike.map(() => `${names.join(', ')}${more}: ${reason}`);
  });
  return toBulkResult(tenants.length - skipped.length, objections);
}
