import { sql, type Sql } from '@foreshore/db';
import { forbidden, notFound } from '@foreshore/shared/errors';
import { id as uuid } from '@foreshore/shared/schemas/common';
import { canonicalEmail, domainOfEmail } from '@foreshore/shared/values/names';
import { endTenantAccess, lockAccount, recordTeamEvent } from '../accounts/index.ts';
import { isUnder, memberWithEmail, placeFor, provedDomainsOf, roleFrom, type Team } from '../connections/index.ts';
import { type Columns, whereOf } from './filter.ts';
import { changesIn, changesInPatch, CORE, type Resource, ScimError, type Stored } from './protocol.ts';
import { changedUser, type UserFields } from './user-fields.ts';

const MAX_MEMBERS = 20_000;
export const THROUGH = 'SCIM';

interface Row extends UserFields {
  id: string;
  email: string;
  accountEmail: string;
  created: Date;
  lastModified: Date;
}

/** The whole team but staff and open invitations, so that the directory can take over those who were there before it. */
const membersOf = ({ tenantId }: Team): Sql => sql`(
  SELECT m.user_id AS id, coalesce(s.user_name, u.email) AS "userName", coalesce(s.email, u.email) AS email,
         u.email AS "accountEmail", s.external_id AS "externalId", s.display_name AS "displayName", s.given_name AS "givenName",
         s.family_name AS "familyName", m.approved AS active, m.created_at AS created, coalesce(s.updated_at, m.created_at) AS "lastModified"
  FROM memberships m JOIN users u ON u.id = m.user_id
  LEFT JOIN scim_users s ON s.tenant_id = m.tenant_id AND s.user_id = m.user_id
  WHERE m.tenant_id = ${tenantId}::uuid AND NOT m.is_staff AND NOT m.is_invited) people`;

const COLUMNS: Columns = new Map(
  Object.entries({
    id: sql`id::text`,
    username: sql`"userName"`,
    externalid: sql`"externalId"`,
    displayname: sql`"displayName"`,
    'name.givenname': sql`"givenName"`,
    'name.familyname': sql`"familyName"`,
    emails: sql`email`,
    'emails.value': sql`email`,
    'emails.type': sql`'work'`,
    active: sql`active::text`,
    // Not kept, but Entra ID asks for it before it sets one.
    manager: sql`NULL::text`,
  }),
);

const viewOf = ({
  id,
  userName,
  email,
  active,
  created,
  lastModified,
  ...row
}: Row): Stored & Record<string, unknown> => ({
  schemas: [`${CORE}:User`],
  id,
  externalId: row.externalId ?? undefined,
  userName,
  displayName: row.displayName ?? undefined,
  name: { givenName: row.givenName ?? undefined, familyName: row.familyName ?? undefined },
  emails: [{ value: email, type: 'work', primary: true }],
  active,
  meta: { resourceType: 'User', created, lastModified },
});

async function rowOf(team: Team, id: string): Promise<Row> {
  const [row] = uuid.safeParse(id).success
    ? await team.db.$queryRaw<Row[]>`SELECT * FROM ${membersOf(team)} WHERE id = ${id}::uuid`
    : [];
  if (!row) throw notFound('User');
  return row;
}

async function isTaken(
  team: Team,
  { userName, email }: { userName: string; email: string },
  id = '',
): Promise<boolean> {
  const others = await team.db.$queryRaw<unknown[]>`
    SELECT 1 FROM ${membersOf(team)}
    WHERE id::text <> ${id} AND (lower("userName") = lower(${userName}) OR lower(email) = lower(${email}))`;
  return others.length > 0;
}

const taken = ({ userName }: UserFields): ScimError =>
  new ScimError('uniqueness', `A user with the name or the address of ${userName} exists already.`);

async function isProved(team: Team, address: string): Promise<boolean> {
  const email = canonicalEmail(address);
  return email !== undefined && isUnder(domainOfEmail(email), await provedDomainsOf(team.db, team));
}

/** Only a master or a staff admin can invite people and mend the directory's link, so one of them must stay. */
async function refuseIfLastMaster({ db, tenantId }: Team, { id, accountEmail }: Row): Promise<void> {
  const [first, second] = await db.membership.findMany({
    where: { tenantId, role: 'admin', approved: true, OR: [{ isMaster: true }, { isStaff: true }] },
    take: 2,
  });
  if (first?.userId === id && !second)
    throw new ScimError(
      'mutability',
      `${accountEmail} is the team's only master, and still has access. Make another member a master first.`,
    );
}

async function endAccess(team: Team, member: Row, reason: string): Promise<void> {
  await refuseIfLastMaster(team, member);
  team.revokedKeys.push(
    ...(await endTenantAccess(team.db, { tenantId: team.tenantId, userId: member.id }, { actorId: null, reason })),
  );
}

async function setActive(team: Team, member: Row, active: boolean): Promise<void> {
  const { id: userId, accountEmail: email, active: was } = member;
  if (!active) await endAccess(team, member, 'the directory deactivated the member');
  if (active === was) return;
  await team.db.membership.updateMany({ where: { tenantId: team.tenantId, userId }, data: { approved: active } });
  await recordTeamEvent(team.db, team, {
    action: active ? 'member-approved' : 'member-suspended',
    data: { email, through: THROUGH },
  });
}

/** An account follows the directory's address only while this tenant is all that it is for. */
async function renameAccount(team: Team, { id, accountEmail }: Row, address: string): Promise<void> {
  const { db, tenantId } = team;
  const email = canonicalEmail(address);
  if (!email || email === accountEmail || !(await isProved(team, email))) return;
  await lockAccount(db, email);
  await lockAccount(db, accountEmail);
  if (await db.user.count({ where: { email } })) return;
  const isOnlyOurs = {
    passwordHash: null,
    isOperator: false,
    staff: null,
    externalLogins: { none: {} },
    tokens: { none: {} },
  };
  await db.user.updateMany({
    where: { id, ...isOnlyOurs, memberships: { every: { tenantId, needsConnection: true } } },
    data: { email, emailConfirmedAt: null },
  });
}

async function store(team: Team, userId: string, given: UserFields & { email: string }): Promise<void> {
  const { userName, email, externalId, displayName, givenName, familyName } = given;
  const fields = { userName, email, externalId, displayName, givenName, familyName };
  const key = { tenantId: team.tenantId, userId };
  await team.db.scimUser.upsert({ where: { tenantId_userId: key }, create: { ...key, ...fields }, update: fields });
}

/** Nothing else in a request may keep a deactivation from working, so a name that is taken is then left as it was. */
async function update(team: Team, before: Row, given: UserFields): Promise<void> {
  let after = { ...given, email: given.email ?? before.email };
  if (await isTaken(team, after, before.id)) {
    if (after.active) throw taken(after);
    after = { ...after, userName: before.userName, email: before.email };
  }
  await setActive(team, before, after.active);
  await store(team, before.id, after);
  await renameAccount(team, before, after.email);
  const fields = (Object.keys(after) as (keyof UserFields)[]).filter(
    (field) => field !== 'active' && after[field] !== before[field],
  );
  const to = after.email === before.email ? undefined : after.email;
  if (fields.length > 0)
    await recordTeamEvent(team.db, team, { action: 'scim-user-changed', data: { email: before.email, to, fields } });
}

async function create(team: Team, body: unknown): Promise<string> {
  const { db, tenantId } = team;
  const given = changedUser({ active: true }, changesIn(body));
  const address = given.email && (await isProved(team, given.email)) ? given.email : given.userName;
  const email = canonicalEmail(address);
  if (!email || !(await isProved(team, email)))
    throw new ScimError('invalidValue', `${given.userName} has no address in a domain that this tenant has proved.`);
  const invited = await memberWithEmail(team, email);
  if ((invited && !invited.isInvited) || (await isTaken(team, { ...given, email }))) throw taken(given);
  if (await db.user.count({ where: { email, OR: [{ isOperator: true }, { staff: { isNot: null } }] } }))
    throw taken(given);
  if ((await db.membership.count({ where: { tenantId } })) >= MAX_MEMBERS)
    throw forbidden(`A team can have ${MAX_MEMBERS} members.`);

  const role = invited?.role ?? roleFrom(await db.ssoConnection.findMany({ where: { tenantId, isEnabled: true } }), []);
  const { userId } = await placeFor(team, { email, role: role ?? 'viewer', isMaster: invited?.isMaster }, THROUGH);
  await store(team, userId, { ...given, email: address });
  await setActive(team, await rowOf(team, userId), given.active);
  return userId;
}

export const users: Resource = {
  async search(team, { filter, offset, limit }) {
    const matching = sql`${membersOf(team)} WHERE ${whereOf(filter, COLUMNS)}`;
    const rows = await team.db.$queryRaw<
      Row[]
    >`SELECT * FROM ${matching} ORDER BY created, id LIMIT ${limit} OFFSET ${offset}`;
    const [counted] = await team.db.$queryRaw<{ total: number }[]>`SELECT count(*)::int AS total FROM ${matching}`;
    return { found: rows.map(viewOf), total: counted?.total ?? 0 };
  },
  get: async (team, id) => viewOf(await rowOf(team, id)),
  create,
  async replace(team, id, body) {
    const before = await rowOf(team, id);
    await update(team, before, changedUser({ active: before.active }, changesIn(body)));
  },
  async patch(team, id, body) {
    const before = await rowOf(team, id);
    await update(team, before, changedUser(before, changesInPatch(body)));
  },
  async remove(team, id) {
    const member = await rowOf(team, id);
    await endAccess(team, member, 'the directory removed the member');
    await team.db.membership.deleteMany({ where: { tenantId: team.tenantId, userId: id } });
    await recordTeamEvent(team.db, team, {
      action: 'member-removed',
      data: { email: member.accountEmail, through: THROUGH },
    });
  },
};
