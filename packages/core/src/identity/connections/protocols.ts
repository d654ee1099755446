// What OIDC and SAML have in common: a URL to send the browser to, and an assertion when it comes back.
import * as oidc from '@foreshore/connectors/oidc';
import * as saml from '@foreshore/connectors/saml';
import type { SsoConnection } from '@foreshore/db';
import { digestOf, publicUrlOf, randomToken, type Runtime, type Settings } from '@foreshore/runtime';
import { storable, truncate } from '@foreshore/shared/text';
import { canonicalEmail } from '@foreshore/shared/values/names';
import { mapsGroups } from './roles.ts';

/** What a provider says of a person. */
export interface Assertion {
  /** Its lasting id for them, if it has one. */
  subject?: string;
  email?: string;
  groups: string[];
  /** Entra ID then sends a link in place of the groups. */
  hasTooManyGroups: boolean;
}

const EMAIL_ATTRIBUTES = [
  'email',
  'mail',
  'urn:oid:0.9.2342.19200300.100.1.3',
  'urn:oid:1.2.840.113549.1.9.1',
  'http://schemas.xmlsoap.org/ws/2005/05/identity/claims/emailaddress',
];
const ENTRA_GROUPS = 'http://schemas.microsoft.com/ws/2008/06/identity/claims/groups';
const ENTRA_GROUPS_LINK = 'http://schemas.microsoft.com/claims/groups.link';
const GOOGLE = 'https://accounts.google.com';

/** Each connection has addresses of its own, so that one provider's answer cannot be passed off as another's. */
export function addressesOf(
  settings: Settings,
  id: string,
): { callbackUrl: string; entityId: string; consumerUrl: string } {
  const base = publicUrlOf(settings);
  return {
    callbackUrl: `${base}/auth/sso/callback/${id}`,
    entityId: `${base}/api/auth/saml/${id}`,
    consumerUrl: `${base}/api/auth/saml/${id}/acs`,
  };
}

const oidcProviderOf = ({ settings, secrets, network }: Runtime, connection: SsoConnection): oidc.OidcProvider => ({
  issuer: connection.issuer ?? '',
  clientId: connection.clientId ?? '',
  clientSecret: connection.sealedSecret ? secrets.unseal(connection.sealedSecret) : undefined,
  scopes: connection.scopes,
  wantedClaim: mapsGroups(connection) ? connection.groupsClaim : undefined,
  redirectUri: addressesOf(settings, connection.id).callbackUrl,
  fetch: network.fetchGuarded,
});

const samlProviderOf = ({ issuer, signInUrl, certificates }: SsoConnection): saml.SamlProvider => ({
  issuer: issuer ?? '',
  signInUrl: signInUrl ?? '',
  certificates,
});

/** An XML id cannot start with a digit. */
const requestIdOf = (state: string): string => `_${digestOf(state)}`;

export async function departure(
  runtime: Runtime,
  connection: SsoConnection,
): Promise<{ url: string; checks: oidc.OidcChecks }> {
  if (connection.protocol === 'oidc') return oidc.startSignIn(oidcProviderOf(runtime, connection));
  const state = randomToken();
  const us = addressesOf(runtime.settings, connection.id);
  const url = await saml.signInUrl(samlProviderOf(connection), us, requestIdOf(state), state);
  return { url, checks: { state, nonce: '', verifier: '' } };
}

const textsIn = (value: unknown): string[] =>
  [value].flat().flatMap((item) => (typeof item === 'string' ? truncate(storable(item), 320) : []));

const firstEmailIn = (values: unknown[]): string | undefined =>
  values.flatMap(textsIn).map(canonicalEmail).find(Boolean);

/** `email_verified` is not read: the tenant has proved the domain, and chosen this provider for it. */
export async function oidcAssertion(
  runtime: Runtime,
  connection: SsoConnection,
  query: string,
  checks: oidc.OidcChecks,
): Promise<Assertion> {
  const claims = await oidc.finishSignIn(oidcProviderOf(runtime, connection), query, checks);
  // Anyone can make a Google account with an address that they once had. Only a Workspace's are the tenant's own.
  if (claims.iss === GOOGLE && !claims.hd) throw new Error('this Google account is not in a Workspace');
  return {
    subject: digestOf(claims.sub),
    email: firstEmailIn([claims.email, claims.upn, claims.preferred_username]),
    groups: textsIn(claims[connection.groupsClaim]),
    hasTooManyGroups: claims._claim_names instanceof Object && connection.groupsClaim in claims._claim_names,
  };
}

export async function samlAssertion(
  runtime: Runtime,
  connection: SsoConnection,
  response: string,
  state: string,
): Promise<Assertion> {
  const us = addressesOf(runtime.settings, connection.id);
  const { nameId, isPersistent, attributes } = await saml.readResponse(
    samlProviderOf(connection),
    us,
    requestIdOf(state),
    response,
  );
  return {
    subject: isPersistent && nameId ? digestOf(nameId) : undefined,
    email: firstEmailIn([...EMAIL_ATTRIBUTES.map((name) => attributes[name]), nameId]),
    groups: textsIn(attributes[connection.groupsClaim] ?? attributes[ENTRA_GROUPS]),
    hasTooManyGroups: ENTRA_GROUPS_LINK in attributes,
  };
}
