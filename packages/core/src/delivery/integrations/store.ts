import { ServiceError } from '@foreshore/connectors/http';
import type { Integration, Prisma } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { inTenant, type TenantContext } from '@foreshore/runtime';
import { recordEvents } from '@foreshore/runtime/events';
import { notFound, UserError } from '@foreshore/shared/errors';
import type { Channel, Origin } from '@foreshore/shared/schemas/notifications';

export type Kind = 'tracker' | 'tracker-company' | 'slack' | 'teams' | 'webhook' | `notify-${Channel}`;

/** A test message names its tenant. */
export type NamedPlace = TenantContext & { tenantName: string };

export interface Connection {
  row: Integration;
  origin: Origin;
}

/** The tenant's own of a kind, then the provider's defaults. A tenant that is not approved inherits nothing. */
export async function connectionsOf({ runtime, tenantId }: TenantContext, kind: Kind): Promise<Connection[]> {
  const db = systemDb(runtime.database);
  const inherits = await db.tenant.count({ where: { id: tenantId, approvedAt: { not: null } } });
  const rows = await db.integration.findMany({
    where: { kind, OR: [{ tenantId }, ...(inherits ? [{ isShared: true }] : [])] },
    orderBy: [{ createdAt: 'asc' }, { id: 'asc' }],
  });
  return rows
    .map((row) => {
      const isOwn = row.tenantId === tenantId;
      return {
        row,
        origin: {
          id: isOwn ? row.id : null,
          isInherited: !isOwn,
          isShared: isOwn && row.isShared,
          problem: row.problem,
        },
      };
    })
    .toSorted((one, other) => Number(one.origin.isInherited) - Number(other.origin.isInherited));
}

export const connectionOf = async (context: TenantContext, kind: Kind): Promise<Connection | undefined> =>
  (await connectionsOf(context, kind))[0];

/** `secret` is stored encrypted, and left as it is when not given. */
export function saveOwn(
  context: TenantContext,
  kind: Kind,
  { slot = '', settings, secret }: { slot?: string; settings: Prisma.InputJsonObject; secret?: object },
): Promise<Integration> {
  const key = { tenantId: context.tenantId, kind, slot };
  const update = { settings, problem: null, sealed: secret && context.runtime.secrets.seal(JSON.stringify(secret)) };
  return inTenant(context, async (db) => {
    await recordEvents(db, [{ action: 'integration-changed', data: { kind } }]);
    return db.integration.upsert({ where: { tenantId_kind_slot: key }, create: { ...key, ...update }, update });
  });
}

export const secretOf = ({ runtime }: TenantContext, { sealed }: Integration): unknown =>
  JSON.parse(runtime.secrets.unseal(sealed ?? ''));

export function removeOwn(context: TenantContext, kind: Kind, id?: string): Promise<boolean> {
  return inTenant(context, async (db) => {
    const { count } = await db.integration.deleteMany({ where: { tenantId: db.tenantId, kind, id } });
    if (count > 0) await recordEvents(db, [{ action: 'integration-removed', data: { kind } }]);
    return count > 0;
  });
}

/** Stops sending to a service that has revoked the connection, until someone saves it again. */
export async function shutOut(
  { runtime }: TenantContext,
  { id, tenantId, kind }: Integration,
  problem: string,
): Promise<void> {
  await runtime.database.inTenant(tenantId, async (db) => {
    const { count } = await db.integration.updateMany({ where: { tenantId, id, problem: null }, data: { problem } });
    if (count > 0) await recordEvents(db, [{ action: 'integration-revoked', level: 'error', data: { kind, problem } }]);
  });
}

/** Makes one of the tenant's own the default for all, in place of any other of its kind. Webhooks add up instead. */
export async function setShared({ runtime, tenantId }: TenantContext, id: string, isShared: boolean): Promise<void> {
  await systemDb(runtime.database).$transaction(async (db) => {
    const own = await db.integration.findFirst({ where: { tenantId, id } });
    if (!own) throw notFound('Integration');
    if (isShared && own.kind !== 'webhook')
      await db.integration.updateMany({ where: { kind: own.kind }, data: { isShared: false } });
    await db.integration.update({ where: { id }, data: { isShared } });
  });
}

/** For a call made while a user waits: what the other service said becomes the reply. */
export function asUserError(error: unknown): never {
  if (!(error instanceof ServiceError)) throw error;
  throw new UserError('UNPROCESSABLE_CONTENT', `${error.message.replace(/\.$/, '')}.`);
}
