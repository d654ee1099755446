import { PREPARED, sql, type Sql } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import type { Credential } from '@foreshore/shared/abilities';
import { forbidden, notFound } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';

type Membership = Identity['tenants'][number] & {
  /** A connection that the tenant requires, and that the bearer did not come through. */
  missingConnectionId: string | null;
};

interface Row extends Omit<Identity, 'tenant' | 'tenants' | 'closedTenants'> {
  onlyTenantId: string | null;
  awaitsInvitation: boolean;
  memberships: Membership[];
}

function identityOf(
  { onlyTenantId, awaitsInvitation, memberships, ...user }: Row,
  tenantId?: string,
): Identity | undefined {
  const spansTenants = !user.needsTwoFactorSetup && !awaitsInvitation && !onlyTenantId && !user.connectionId;
  const held = memberships.filter(({ isStaff }) => !user.needsTwoFactorSetup && !(isStaff && awaitsInvitation));
  const tenants = held.filter(({ missingConnectionId }) => !missingConnectionId);
  if (user.connectionId && tenants.length === 0) return undefined;
  return {
    ...user,
    isOperator: user.isOperator && spansTenants,
    isStaffAdmin: user.isStaffAdmin && spansTenants,
    tenants,
    tenant: tenants.find((tenant) => !tenantId || tenant.id === tenantId) ?? null,
    closedTenants: held.flatMap(({ id, name, missingConnectionId: connectionId }) =>
      connectionId ? { id, name, connectionId } : [],
    ),
  };
}

/**
 * The memberships `m` that bearer `b` opens, having come through connection `c` or through none. A tenant's provider
 * opens one place in that tenant, and the account's own credentials open no place that such a provider gave.
 */
const IS_OPENED = sql`m.user_id = b.user_id AND m.approved AND m.tenant_id = coalesce(b.only_tenant_id, m.tenant_id)
  AND CASE WHEN b.connection_id IS NULL THEN NOT m.needs_connection
           ELSE c.is_enabled AND c.tenant_id = m.tenant_id AND NOT m.is_staff END`;

const MISSING_CONNECTION = sql`(
  SELECT r.id FROM sso_connections r
  WHERE r.tenant_id = m.tenant_id AND r.is_required AND NOT m.is_staff AND c.is_required IS NOT TRUE
  ORDER BY r.created_at LIMIT 1)`;

/** All the tenants of user `u` are archived. The provider's own people keep their logins. */
const HAS_ONLY_ARCHIVED = sql`NOT u.is_operator AND NOT EXISTS (SELECT FROM staff WHERE user_id = u.id) AND (
  SELECT bool_and(t.archived_at IS NOT NULL) FROM memberships m JOIN tenants t ON t.id = m.tenant_id WHERE m.user_id = u.id) IS TRUE`;

const isArchived = (tenantId: Sql): Sql =>
  sql`EXISTS (SELECT FROM tenants WHERE id = ${tenantId} AND archived_at IS NOT NULL)`;

/** Refuses a login to someone whose tenants are all archived, or who comes through the provider of one that is. */
export async function refuseArchived({ database }: Runtime, userId: string, throughTenantId?: string): Promise<void> {
  const rows = await systemDb(database).$queryRaw<unknown[]>`
    SELECT id FROM users u WHERE id = ${userId}::uuid AND (${HAS_ONLY_ARCHIVED} OR ${isArchived(sql`${throughTenantId ?? null}::uuid`)})`;
  if (rows.length > 0)
    throw forbidden("Your company's service has ended, so this login no longer works. Ask your provider.");
}

/**
 * Who bears a login or an API key, read afresh for every call and so in one query. `steps` is a WITH list that gives a table
 * `bearer (user_id, credential, only_tenant_id, connection_id, api_key)`, which is empty for a credential that is not valid.
 */
export async function identifyBearer(
  { database }: Runtime,
  steps: Sql,
  tenantId?: string,
): Promise<Identity | undefined> {
  const [row] = await systemDb(database).$queryRaw<Row[]>`${PREPARED}
    WITH ${steps}
    SELECT u.id, u.email, u.is_operator AS "isOperator", u.is_demo AS "isDemo", u.awaits_invitation AS "awaitsInvitation",
           u.must_use_two_factor AND u.two_factor_enabled_at IS NULL AND b.connection_id IS NULL AS "needsTwoFactorSetup",
           EXISTS (SELECT FROM staff WHERE user_id = u.id AND role = 'admin') AS "isStaffAdmin",
           b.credential, b.api_key AS "apiKey", b.only_tenant_id AS "onlyTenantId", b.connection_id AS "connectionId",
           (SELECT coalesce(json_agg(json_build_object(
                     'id', t.id, 'name', t.name, 'role', m.role, 'isMaster', m.is_master OR m.is_staff, 'isStaff', m.is_staff,
                     'isTrial', t.kind = 'trial', 'isExpired', t.plan_expired_at IS NOT NULL,
                     'locks', CASE WHEN m.is_staff OR tier.id IS NULL THEN '{}' ELSE tier.locks END,
                     'approvalFrom', CASE WHEN NOT m.is_staff THEN tier.approval_from END,
                     'missingConnectionId', ${MISSING_CONNECTION}) ORDER BY m.created_at, t.id), '[]')
            FROM memberships m JOIN tenants t ON t.id = m.tenant_id
            LEFT JOIN customer_records record ON record.tenant_id = t.id LEFT JOIN tiers tier ON tier.id = record.tier_id
            WHERE t.archived_at IS NULL AND ${IS_OPENED}) AS memberships
    FROM bearer b JOIN users u ON u.id = b.user_id LEFT JOIN sso_connections c ON c.id = b.connection_id
    WHERE NOT (${HAS_ONLY_ARCHIVED}) AND NOT ${isArchived(sql`b.only_tenant_id`)}`;
  return row && identityOf(row, tenantId);
}

/** Who a user is. With no tenant asked for it is their first; with one that is not theirs, none. */
export async function identify(
  runtime: Runtime,
  { userId, credential, connectionId = null }: { userId: string; credential: Credential; connectionId?: string | null },
  tenantId?: string,
): Promise<Identity> {
  const bearer = sql`bearer (user_id, credential, only_tenant_id, connection_id, api_key) AS (
    SELECT ${userId}::uuid, ${credential}::text, NULL::uuid, ${connectionId}::uuid, NULL::json)`;
  const identity = await identifyBearer(runtime, bearer, tenantId);
  if (!identity) throw notFound('User');
  return identity;
}

/** The one tenant that someone may act in, if they came through its provider. */
export const boundTenantOf = ({ connectionId, tenants }: Identity): string | undefined =>
  connectionId ? tenants[0]?.id : undefined;
