import { systemDb } from '@foreshore/db/system';
import type { Identity, UserSettings } from '@foreshore/shared/schemas/accounts';
import { brandOf } from '../branding/index.ts';
import type { Runtime } from '../runtime/index.ts';

export async function getUserSettings(runtime: Runtime, { tenant }: Identity): Promise<UserSettings> {
  const features = tenant && (await systemDb(runtime.database).tenant.findUnique({ where: { id: tenant.id } }));
  return {
    accessLevel: tenant?.role ?? null,
    styleConfig: await brandOf(runtime, tenant?.id),
    isTrafficMonitoringEnabled: features?.isTrafficMonitoringEnabled ?? false,
    isIocDbIntegrationEnabled: features?.isIocDbIntegrationEnabled ?? false,
  };
}
