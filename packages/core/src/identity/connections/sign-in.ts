import { problemIn } from '@foreshore/connectors/oidc';
import { ourMetadata } from '@foreshore/connectors/saml';
import type { SsoAttempt, SsoConnection } from '@foreshore/db';
import { digestOf, randomToken, type Runtime } from '@foreshore/runtime';
import { countAttempt } from '@foreshore/runtime/limits';
import { conflict, forbidden, invalid, UserError } from '@foreshore/shared/errors';
import type { TestResult } from '@foreshore/shared/schemas/connections';
import { storable, truncate } from '@foreshore/shared/text';
import { z } from 'zod';
import { LIMITS, recordTeamEvent, type Visitor } from '../accounts/index.ts';
import { carryOut, judge, type Verdict } from './admission.ts';
import { refreshMetadata } from './certificates.ts';
import { addressesOf, type Assertion, departure, oidcAssertion, samlAssertion } from './protocols.ts';
import {
  connectionIn,
  connectionWith,
  findConnections,
  inTeam,
  openAttempt,
  spendAttempt,
  storeAnswer,
  type Team,
} from './store.ts';

const NOBODY: Assertion = { groups: [], hasTooManyGroups: false };

const heldChecks = z.object({ state: z.string(), nonce: z.string(), verifier: z.string() });
type Checks = z.output<typeof heldChecks>;

/** Where to send the browser, and what it must hold until it comes back. */
interface Departure {
  url: string;
  held: string;
}

const failureOf = ({ name }: SsoConnection, error: unknown): string =>
  `Signing in with ${name} failed: ${truncate(storable(problemIn(error)), 300)}.`;

async function depart(runtime: Runtime, connection: SsoConnection, testerId?: string): Promise<Departure> {
  const { url, checks } = await departure(runtime, connection).catch((error: unknown) => {
    throw new UserError('BAD_GATEWAY', failureOf(connection, error));
  });
  await openAttempt(runtime, connection.id, checks.state, testerId);
  return { url, held: runtime.secrets.seal(JSON.stringify(checks)) };
}

/** Throws unless people may log in through it now. */
async function requireOpen(runtime: Runtime, { tenantId, name, isEnabled, isRequired }: SsoConnection): Promise<void> {
  if (!isEnabled) throw forbidden(`Signing in with ${name} is turned off.`);
  const [required] = isRequired ? [] : await findConnections(runtime, { tenantId, isRequired: true });
  if (required) throw forbidden(`This team signs in only with ${required.name}.`);
}

export async function startSignIn(runtime: Runtime, id: string, { address }: Visitor): Promise<Departure> {
  await countAttempt(runtime, LIMITS.singleSignOn, address);
  const connection = await connectionWith(runtime, { id, isEnabled: true });
  await requireOpen(runtime, connection);
  return depart(runtime, connection);
}

export async function startTest(
  runtime: Runtime,
  { tenantId, actorId }: { tenantId: string; actorId: string },
  id: string,
): Promise<Departure> {
  await countAttempt(runtime, LIMITS.singleSignOn, actorId);
  const connection = await connectionWith(runtime, { id, tenantId });
  if (!connection.issuer) throw conflict("Give the provider's details first.");
  return depart(runtime, connection, actorId);
}

export const metadataFor = async (runtime: Runtime, id: string): Promise<string> =>
  ourMetadata(addressesOf(runtime.settings, (await connectionWith(runtime, { id, protocol: 'saml' })).id));

/**
 * A provider's POST comes without our cookies. So the response is kept, and the browser is sent on with a code for it,
 * as in OIDC. Finishing takes both that code and the cookie of the browser that started. Returns where to go.
 */
export async function takeSamlResponse(
  runtime: Runtime,
  connectionId: string,
  response: string,
  state: string,
): Promise<string> {
  const code = randomToken();
  await storeAnswer(runtime, { connectionId, state }, storable(response), code);
  return `${addressesOf(runtime.settings, connectionId).callbackUrl}?${new URLSearchParams({ state, code }).toString()}`;
}

async function attemptOf(
  runtime: Runtime,
  connectionId: string,
  query: string,
  held = '',
): Promise<SsoAttempt & { checks: Checks }> {
  const given = new URLSearchParams(query);
  let checks: Checks | undefined;
  try {
    checks = heldChecks.parse(JSON.parse(runtime.secrets.unseal(held)));
  } catch {
    // A cookie that is missing or altered means the same to the person as one that is too old.
  }
  const attempt =
    checks?.state === given.get('state') && (await spendAttempt(runtime, { connectionId, state: checks.state }));
  if (checks && attempt && (!attempt.codeDigest || attempt.codeDigest === digestOf(given.get('code') ?? '')))
    return { ...attempt, checks };
  throw invalid(
    'query',
    'This sign-in has expired, or was not started on our login page in this browser. Start again.',
  );
}

function assertionOf(
  runtime: Runtime,
  connection: SsoConnection,
  { answer, checks }: { answer: string | null; checks: Checks },
  query: string,
): Promise<Assertion> {
  if (connection.protocol === 'oidc') return oidcAssertion(runtime, connection, query, checks);
  // The provider may have moved to a certificate that it has only just published.
  return samlAssertion(runtime, connection, answer ?? '', checks.state).catch(async (error: unknown) => {
    const refreshed = await refreshMetadata(runtime, connection);
    if (refreshed.certificates.join() === connection.certificates.join()) throw error;
    return samlAssertion(runtime, refreshed, answer ?? '', checks.state);
  });
}

async function recordOutcome(
  team: Team,
  { id, name }: SsoConnection,
  { email }: Assertion,
  { problem }: Verdict,
): Promise<void> {
  if (!problem) await team.db.ssoConnection.updateMany({ where: { id }, data: { workedAt: new Date() } });
  const data = { name, email, problem };
  if (team.actorId) await recordTeamEvent(team.db, team, { action: 'sso-connection-tested', data });
  else if (problem) await recordTeamEvent(team.db, team, { action: 'sso-login-refused', level: 'error', data });
}

/** A login gives a one-time token, so that a second factor can still be asked for. A test gives only what it saw. */
export async function finishSignIn(
  runtime: Runtime,
  { id, query }: { id: string; query: string },
  held: string | undefined,
): Promise<{ token: string | null; test: TestResult | null }> {
  const attempt = await attemptOf(runtime, id, query, held);
  const { testerId } = attempt;
  const connection = await connectionWith(runtime, { id });
  if (!testerId) await requireOpen(runtime, connection);
  const answer = await assertionOf(runtime, connection, attempt, query).catch((error: unknown) =>
    failureOf(connection, error),
  );
  const assertion = typeof answer === 'string' ? NOBODY : answer;

  const { verdict, token } = await inTeam(
    runtime,
    { tenantId: connection.tenantId, actorId: testerId },
    async (team) => {
      if ((await connectionIn(team, id)).issuer !== connection.issuer)
        throw conflict(`${connection.name} has just been changed to another provider. Start again.`);
      const found: Verdict = typeof answer === 'string' ? { problem: answer } : await judge(team, connection, answer);
      await recordOutcome(team, connection, assertion, found);
      return { verdict: found, token: testerId ? undefined : await carryOut(team, connection, assertion, found) };
    },
  );
  if (token) return { token, test: null };
  if (!testerId) throw forbidden(verdict.problem ?? 'The sign-in was refused.');
  const role = verdict.problem === undefined ? verdict.role : null;
  return {
    token: null,
    test: { email: assertion.email ?? null, groups: assertion.groups, role, problem: verdict.problem ?? null },
  };
}
