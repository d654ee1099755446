import { systemDb } from '@foreshore/db/system';
import { conflict, forbidden } from '@foreshore/shared/errors';
import type { SignUpForm } from '@foreshore/shared/schemas/accounts';
import { domainOfEmail } from '@foreshore/shared/values/names';
import { addRootDomain, rootDomainFrom } from '../roots/index.ts';
import { digestOf, type Runtime } from '../runtime/index.ts';
import { newApiKey } from './api-keys.ts';
import { hashPassword } from './passwords.ts';

/** Shows that whoever claims a new installation can read its log. */
export const setupToken = ({ secrets }: Runtime): string =>
  secrets.keyFor('first sign-up').toString('hex').slice(0, 32);

export const isFirstSignUp = async ({ database }: Runtime): Promise<boolean> =>
  !(await systemDb(database).user.findFirst());

/** Creates a person, their tenant and its first root. The first person becomes the operator. */
export async function signUp(runtime: Runtime, form: SignUpForm, { isLocal }: { isLocal: boolean }): Promise<void> {
  const { email, user_details: details } = form;
  const domain = rootDomainFrom(domainOfEmail(email), 'email');
  const passwordHash = await hashPassword(form.password);

  const tenant = await systemDb(runtime.database).$transaction(async (db) => {
    await db.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended('sign-up', 0))`;
    const isFirst = !(await db.user.findFirst());
    if (isFirst && !isLocal && digestOf(form.setup_token ?? '') !== digestOf(setupToken(runtime))) {
      throw forbidden('The first sign-up from another machine needs the setup link from the log.');
    }
    if (!isFirst && runtime.settings.SIGNUP !== 'open')
      throw forbidden('Sign-up is closed. Ask the operator for an invitation.');
    if (await db.user.count({ where: { email } })) throw conflict('This email has an account already.');

    const user = { email, passwordHash, details, isOperator: isFirst, apiKeys: { create: newApiKey(runtime.secrets) } };
    return db.tenant.create({
      data: {
        name: details.find(({ name }) => name === 'Company')?.value || domain,
        approvedAt: isFirst ? new Date() : null,
        mayScanAllowedNetworks: isFirst,
        memberships: { create: { role: 'admin', isMaster: true, user: { create: user } } },
      },
    });
  });
  await runtime.database.inTenant(tenant.id, (db) => addRootDomain(db, domain, 'disabled'));
}
