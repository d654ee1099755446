import { systemDb } from '@foreshore/db/system';
import { digestOf, inTenant, type TenantContext, publicUrlOf, randomToken, type Runtime } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { countAttempt } from '@foreshore/runtime/limits';
import { notFound, UserError } from '@foreshore/shared/errors';
import type { ScimAccess } from '@foreshore/shared/schemas/connections';
import { minutes } from '@foreshore/shared/time';

export const scimUrlOf = ({ settings }: Runtime): string => `${publicUrlOf(settings)}/scim/v2`;

export const scimAccessOf = async (context: TenantContext): Promise<ScimAccess> => ({
  url: scimUrlOf(context.runtime),
  token: await inTenant(context, (db) => db.scimToken.findUnique({ where: { tenantId: db.tenantId } })),
});

/** A tenant has one. A new one replaces the last. */
export const createScimToken = (context: TenantContext): Promise<string> =>
  inTenant(context, async (db) => {
    const { tenantId } = db;
    if (!(await db.tenant.count({ where: { id: tenantId } }))) throw notFound('Tenant');
    const token = `fss_${randomToken()}`;
    const fields = { secretDigest: digestOf(token), hint: token.slice(-4), createdAt: new Date(), lastUsedAt: null };
    await db.scimToken.upsert({ where: { tenantId }, create: { tenantId, ...fields }, update: fields });
    await recordEvents(db, [{ action: 'scim-token-created', data: { endingIn: fields.hint } }]);
    return token;
  });

export const revokeScimToken = (context: TenantContext): Promise<void> =>
  inTenant(context, async (db) => {
    if ((await db.scimToken.deleteMany({ where: { tenantId: db.tenantId } })).count === 0) throw notFound('SCIM token');
    await recordEvents(db, [{ action: 'scim-token-revoked' }]);
  });

export async function tenantOfScimToken(runtime: Runtime, token: string): Promise<string> {
  const [found] = await systemDb(runtime.database).scimToken.updateManyAndReturn({
    where: { secretDigest: digestOf(token), tenant: { archivedAt: null } },
    data: { lastUsedAt: new Date() },
  });
  if (!found) throw new UserError('UNAUTHORIZED', "Send the tenant's SCIM token as a bearer token.");
  await countAttempt(
    runtime,
    { name: 'scim', count: runtime.settings.API_RATE_LIMIT, window: minutes(1) },
    found.tenantId,
  );
  return found.tenantId;
}
