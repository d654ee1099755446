import type { Transaction, User } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import type { Runtime } from '@foreshore/runtime';
import { limitFailures } from '@foreshore/runtime/limits';
import { UserError } from '@foreshore/shared/errors';
import type { AuthData, LoginForm } from '@foreshore/shared/schemas/accounts';
import { domainOfEmail } from '@foreshore/shared/values/names';
import { z } from 'zod';
import { proposalOf } from '../../commerce/index.ts';
import { accountKey } from './api-keys.ts';
import { identify, refuseArchived } from './identity.ts';
import { limitKeyOf, LIMITS, type Visitor } from './limits.ts';
import { isPassword } from './passwords.ts';
import { pendingSignUp } from './pending-sign-up.ts';
import { openSession, type Through } from './sessions.ts';
import { issueToken, readToken, spendToken } from './tokens.ts';
import { requireCode } from './two-factor.ts';
import { masterOf } from './users.ts';

export interface Login {
  /** Null while the two-factor code is still to be given. */
  sessionId: string | null;
  account: Omit<AuthData, 'auth_token'>;
}

async function loginOf(runtime: Runtime, user: User, sessionId: string | null, through?: Through): Promise<Login> {
  const { id, email } = user;
  const { tenant, tenants, needsTwoFactorSetup } = await identify(runtime, {
    userId: id,
    credential: 'login',
    connectionId: through?.connectionId,
  });
  const isChild = tenant !== null && !tenant.isMaster;
  return {
    sessionId,
    account: {
      id,
      email,
      email_domain: domainOfEmail(email),
      // A key given out for the password alone would come alive once two-factor is set up.
      api_key: sessionId && !needsTwoFactorSetup && !through ? await accountKey(runtime, user) : null,
      created_at: user.createdAt,
      user_group_id: isChild ? 2 : 1,
      master: sessionId && isChild ? await masterOf(systemDb(runtime.database), tenant.id) : null,
      is_demo: user.isDemo,
      stripe_key: runtime.settings.STRIPE_PUBLISHABLE_KEY ?? null,
      proposal: sessionId && tenant?.isMaster ? await runtime.database.inTenant(tenant.id, proposalOf) : null,
      service_user: tenants.some(({ isStaff }) => isStaff),
      analytics_enabled: false,
      tfa_id: user.twoFactorEnabledAt ? 1 : 0,
    },
  };
}

/** Every way in ends here, so that none can skip the second factor. `spend` uses up the first one. */
export async function admit(
  runtime: Runtime,
  user: User,
  { code, spend, through }: { code?: string; spend?: () => Promise<unknown>; through?: Through } = {},
): Promise<Login> {
  await refuseArchived(runtime, user.id, through?.tenantId);
  if (user.twoFactorEnabledAt) {
    if (!code) return loginOf(runtime, user, null, through);
    await requireCode(runtime, user, code, limitKeyOf(user.id, through?.tenantId));
  }
  await spend?.();
  return loginOf(runtime, user, await openSession(runtime, user.id, through), through);
}

/** Runs a check of a password under the limits on guessing. */
const limitGuesses = <T>(runtime: Runtime, email: string, { address }: Visitor, check: () => Promise<T>): Promise<T> =>
  limitFailures(
    runtime,
    [
      [LIMITS.login, `${email} ${address}`],
      [LIMITS.loginByAddress, address],
      [LIMITS.loginByEmail, email],
    ],
    check,
  );

export async function logIn(runtime: Runtime, form: LoginForm, visitor: Visitor): Promise<Login> {
  const db = systemDb(runtime.database);
  const { email, password } = form;
  const user = await limitGuesses(runtime, email, visitor, async () => {
    const known = await db.user.findUnique({ where: { email, passwordHash: { not: null } } });
    const pending = await pendingSignUp(db, email);
    if (!(await isPassword(password, (known ?? pending)?.passwordHash)))
      throw new UserError('UNAUTHORIZED', 'Wrong email or password.');
    return known;
  });
  if (user) return admit(runtime, user, { code: form.tfa_code });
  throw new UserError('FORBIDDEN', 'Confirm your email address first, by the link in our mail.', {
    email: 'This address is not confirmed yet.',
  });
}

export const issueLoginToken = ({ database }: Runtime, user: { id: string; email: string }): Promise<string> =>
  issueToken(systemDb(database), 'login', user);

const connectionLogin = z.object({
  connectionId: z.string(),
  tenantId: z.string(),
  name: z.string(),
  needsConnection: z.boolean(),
});

/** Its own purpose, so that nothing can take it for a token that opens the whole account. */
export const issueConnectionToken = (
  db: Transaction,
  user: { id: string; email: string },
  data: z.output<typeof connectionLogin>,
): Promise<string> => issueToken(db, 'connection_login', user, data);

export async function logInByToken(runtime: Runtime, token: string, code?: string): Promise<Login> {
  const db = systemDb(runtime.database);
  const purposes = ['login', 'proposal', 'connection_login'] as const;
  const { userId, purpose, data } = await readToken(db, token, ...purposes);
  const user = await db.user.findUniqueOrThrow({ where: { id: userId ?? undefined } });
  const through = purpose === 'connection_login' ? connectionLogin.parse(data) : undefined;
  // The account's second factor guards the places that the account holds. It has no say over one that the provider gave.
  const person = through?.needsConnection ? { ...user, twoFactorEnabledAt: null } : user;
  return admit(runtime, person, { code, through, spend: () => spendToken(db, token, ...purposes) });
}
