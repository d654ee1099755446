import type { Fetch } from '@foreshore/network';
import * as client from 'openid-client';

const TIMEOUT_SECONDS = 15;

export interface OidcProvider {
  issuer: string;
  clientId: string;
  clientSecret?: string;
  redirectUri: string;
  fetch: Fetch;
}

/** What the browser that starts a sign-in must bring back to finish it. */
export interface OidcChecks {
  state: string;
  nonce: string;
  verifier: string;
}

export type OidcClaims = { iss: string; sub: string } & Record<string, unknown>;

/** The secret goes in the body where the provider takes that, since providers disagree on how Basic is encoded. */
function authenticationBy(secret: string | undefined): client.ClientAuth {
  if (!secret) return client.None();
  return (server, ...request) => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post');
    return (takesPost ? client.ClientSecretPost : client.ClientSecretBasic)(secret)(server, ...request);
  };
}

const discover = ({ issuer, clientId, clientSecret, fetch }: OidcProvider): Promise<client.Configuration> =>
  client.discovery(new URL(issuer), clientId, undefined, authenticationBy(clientSecret), {
    // undici's types differ in name from the global ones that they implement.
    [client.customFetch]: fetch as unknown as client.CustomFetch,
    timeout: TIMEOUT_SECONDS,
    execute: issuer.startsWith('http:') ? [client.allowInsecureRequests] : [],
  });

export async function startSignIn(provider: OidcProvider): Promise<{ url: string; checks: OidcChecks }> {
  const checks = {
    state: client.randomState(),
    nonce: client.randomNonce(),
    verifier: client.randomPKCECodeVerifier(),
  };
  const url = client.buildAuthorizationUrl(await discover(provider), {
    redirect_uri: provider.redirectUri,
    scope: 'openid email profile',
    state: checks.state,
    nonce: checks.nonce,
    code_challenge: await client.calculatePKCECodeChallenge(checks.verifier),
    code_challenge_method: 'S256',
  });
  return { url: url.href, checks };
}

/** Takes the query string that the provider sent the browser back with. */
export async function finishSignIn(provider: OidcProvider, query: string, checks: OidcChecks): Promise<OidcClaims> {
  const configuration = await discover(provider);
  const callback = Object.assign(new URL(provider.redirectUri), { search: query });
  const tokens = await client.authorizationCodeGrant(configuration, callback, {
    expectedState: checks.state,
    expectedNonce: checks.nonce,
    pkceCodeVerifier: checks.verifier,
  });
  const claims = tokens.claims();
  if (!claims) throw new Error('the provider sent no ID token');
  if ((claims.email && 'email_verified' in claims) || !configuration.serverMetadata().userinfo_endpoint) return claims;
  return { ...(await client.fetchUserInfo(configuration, tokens.access_token, claims.sub)), ...claims };
}

/** The provider's own word for what went wrong, such as `access_denied`, where it gave one. */
export function refusalIn(error: unknown): string | undefined {
  const isRefusal = error instanceof client.AuthorizationResponseError || error instanceof client.ResponseBodyError;
  return isRefusal ? error.error : undefined;
}
