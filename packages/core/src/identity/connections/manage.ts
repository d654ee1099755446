import type { SsoConnection } from '@foreshore/db';
import { digestOf } from '@foreshore/runtime';
import { unique } from '@foreshore/shared/collections';
import { conflict, invalid, notFound } from '@foreshore/shared/errors';
import {
  type ConnectionChange,
  type ConnectionSettings,
  type ConnectionView,
  type NewConnection,
  type SavedConnection,
} from '@foreshore/shared/schemas/connections';
import { canonicalEmail, domainOfEmail } from '@foreshore/shared/values/names';
import { deleteKeys, recordTeamEvent } from '../accounts/index.ts';
import { isUnder, provedDomainsOf } from './domains.ts';
import { type Details, detailsFrom } from './provider-details.ts';
import { newRecoveryCode } from './recovery.ts';
import { connectionIn, connectionWith, inTeam, type Manager, type Team } from './store.ts';
import { viewOf } from './views.ts';

const MAX_CONNECTIONS = 20;

/** One that is listed already may stay while its proof is missing. It vouches for nobody meanwhile. */
async function checkedDomains({ db, tenantId }: Team, given: string[], before: string[]): Promise<string[]> {
  const proved = await provedDomainsOf(db, { tenantId });
  return unique(
    given.map((text) => {
      const domain = domainOfEmail(canonicalEmail(`someone@${text.replace(/^@/, '')}`) ?? '');
      if (domain && (isUnder(domain, proved) || before.includes(domain))) return domain;
      throw invalid('domains', `${text} is not proved. Add it as a root asset, and verify it by DNS or by file.`);
    }),
  );
}

/** Keeps whoever manages connections from shutting themselves out. */
function refuseIfOwnWayIn({ connectionId }: Manager, { id }: SsoConnection): void {
  if (connectionId === id) throw conflict('You are logged in through this connection. Log in another way first.');
}

async function requireSound(
  { db }: Team,
  manager: Manager,
  before: SsoConnection,
  after: SsoConnection,
): Promise<void> {
  if (!after.isEnabled || after.issuer !== before.issuer) refuseIfOwnWayIn(manager, after);
  if (after.isRequired && !after.isEnabled)
    throw invalid('isEnabled', 'A connection that is required must be turned on.');
  if (after.isEnabled && !before.isEnabled) {
    if (!after.issuer) throw invalid('isEnabled', "Give the provider's details first.");
    if ((await provedDomainsOf(db, after)).length === 0)
      throw invalid('domains', 'Prove a domain first: add it as a root asset, and verify it by DNS or by file.');
  }
  if (after.isRequired && !before.isRequired && !after.workedAt)
    throw invalid('isRequired', 'Test the connection first, so that requiring it shuts nobody out.');
}

/** Also those that the provider has granted, and that still wait for a second factor. */
async function endLogins({ db }: Team, connectionId: string): Promise<void> {
  await db.session.deleteMany({ where: { connectionId } });
  await db.token.deleteMany({
    where: { purpose: 'connection_login', data: { path: ['connectionId'], equals: connectionId } },
  });
}

async function revokeKeys({ db, actorId, revokedKeys }: Team, connectionId: string, reason: string): Promise<void> {
  revokedKeys.push(...(await deleteKeys(db, { connectionId }, { actorId, reason })));
}

async function apply(
  team: Team,
  manager: Manager,
  before: SsoConnection,
  given: ConnectionSettings,
  details: Details,
): Promise<SavedConnection> {
  const { db } = team;
  const { id } = before;
  const { name, isEnabled, isRequired, createsMembers, groupsClaim, defaultRole } = given;
  const isAnotherProvider = details.issuer !== undefined && details.issuer !== before.issuer;
  const recoveryCode = isRequired && !before.recoverySecretDigest ? newRecoveryCode() : null;
  const after = await db.ssoConnection.update({
    where: { id },
    data: {
      ...details,
      name,
      isEnabled,
      isRequired,
      createsMembers,
      groupsClaim,
      defaultRole,
      groupRoles: given.groupRoles,
      domains: given.domains && (await checkedDomains(team, given.domains, before.domains)),
      ...(isAnotherProvider && { workedAt: null }),
      ...(before.isRequired && isRequired === false && { recoverySecretDigest: null }),
      ...(recoveryCode && { recoverySecretDigest: digestOf(recoveryCode) }),
    },
  });
  await requireSound(team, manager, before, after);
  // Some providers give a person another id for each client.
  if (isAnotherProvider || after.clientId !== before.clientId)
    await db.ssoSubject.deleteMany({ where: { connectionId: id } });
  if (isAnotherProvider || !after.isEnabled) await endLogins(team, id);
  if (isAnotherProvider) await revokeKeys(team, id, 'its connection now leads to another provider');
  return { ...(await viewOf(db, manager.runtime, after)), recoveryCode };
}

/** For the log: what was given, as it is now stored. */
function changesIn(
  given: ConnectionSettings,
  view: ConnectionView,
  { issuer, certificates }: Details,
): Record<string, unknown> {
  const { isEnabled, isRequired, clientId, scopes, createsMembers, groupsClaim, defaultRole } = given;
  return {
    name: view.name,
    turned: isEnabled === undefined ? undefined : ['off', 'on'][Number(isEnabled)],
    required: isRequired === undefined ? undefined : ['no', 'yes'][Number(isRequired)],
    issuer,
    clientId,
    scopes,
    createsMembers,
    groupsClaim,
    defaultRole,
    isSecretReplaced: given.clientSecret === undefined ? undefined : true,
    domains: given.domains && view.domains,
    roles: given.groupRoles?.map(({ group, role }) => `${group} as ${role}`),
    fingerprints: certificates && view.certificates.map(({ fingerprint }) => fingerprint),
  };
}

export async function addConnection(manager: Manager, given: NewConnection): Promise<SavedConnection> {
  const { name, protocol } = given;
  const details = await detailsFrom(manager.runtime, given, { protocol });
  return inTeam(manager.runtime, manager, async (team) => {
    const { db, tenantId } = team;
    if (!(await db.tenant.count({ where: { id: tenantId } }))) throw notFound('Tenant');
    if ((await db.ssoConnection.count({ where: { tenantId } })) >= MAX_CONNECTIONS)
      throw conflict(`A tenant can have ${MAX_CONNECTIONS} connections.`);
    const draft = await db.ssoConnection.create({ data: { tenantId, name, protocol, defaultRole: 'viewer' } });
    const saved = await apply(team, manager, draft, given, details);
    await recordTeamEvent(db, team, { action: 'sso-connection-added', data: changesIn(given, saved, details) });
    return saved;
  });
}

export async function changeConnection(manager: Manager, given: ConnectionChange): Promise<SavedConnection> {
  const { runtime, tenantId } = manager;
  const details = await detailsFrom(runtime, given, await connectionWith(runtime, { id: given.id, tenantId }));
  return inTeam(runtime, manager, async (team) => {
    const saved = await apply(team, manager, await connectionIn(team, given.id), given, details);
    await recordTeamEvent(team.db, team, { action: 'sso-connection-changed', data: changesIn(given, saved, details) });
    return saved;
  });
}

/** Its logins end, and the keys that were made through it are revoked. */
export const removeConnection = (manager: Manager, id: string): Promise<void> =>
  inTeam(manager.runtime, manager, async (team) => {
    const { db } = team;
    const connection = await connectionIn(team, id);
    refuseIfOwnWayIn(manager, connection);
    await revokeKeys(team, id, 'its connection was removed');
    await db.ssoConnection.delete({ where: { id } });
    await recordTeamEvent(db, team, { action: 'sso-connection-removed', data: { name: connection.name } });
  });
