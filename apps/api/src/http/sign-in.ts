import { setMaxListeners } from 'node:events';
import { bearerOfApiKey, bearerOfSession, boundTenantOf, limitKeyOf } from '@foreshore/core/identity/accounts';
import { asRequest, createTurns, patience } from '@foreshore/db';
import type { Runtime } from '@foreshore/runtime';
import { countAttempt } from '@foreshore/runtime/limits';
import { minutes } from '@foreshore/shared/time';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Caller, Context } from '../context.ts';
import { isFromForeignPage, visitorOf } from './visitor.ts';

const SESSION_COOKIE = 'foreshore_session';
const SIGN_IN_COOKIE = 'foreshore_sign_in';

function sessionIn(request: FastifyRequest, token: string): string | undefined {
  try {
    return request.server.jwt.verify<{ sid: string }>(token).sid;
  } catch {
    return undefined;
  }
}

async function callerOf(runtime: Runtime, request: FastifyRequest, token: string): Promise<Caller | null> {
  const sessionId = sessionIn(request, token);
  const tenantId = request.headers['x-tenant']?.toString();
  const identity = await (sessionId
    ? bearerOfSession(runtime, sessionId, tenantId)
    : bearerOfApiKey(runtime, token, tenantId));
  if (!identity) return null;
  const limit = { name: 'api', count: runtime.settings.API_RATE_LIMIT, window: minutes(1) };
  await countAttempt(runtime, limit, limitKeyOf(identity.id, boundTenantOf(identity)));
  return { ...identity, sessionId };
}

/** Who is calling is not known yet, so it is each token that gets a share of the connections that find out. */
const signIns = createTurns(2);

function abandonmentOf({ raw: response }: FastifyReply): AbortSignal {
  if (response.destroyed) return AbortSignal.abort();
  const abandonment = new AbortController();
  // Each call of a batch listens while it waits for its turn.
  setMaxListeners(0, abandonment.signal);
  response.once('close', () => response.writableFinished || abandonment.abort());
  return abandonment.signal;
}

async function createContext(runtime: Runtime, request: FastifyRequest, reply: FastifyReply): Promise<Context> {
  const bearer = /^Bearer (.+)$/i.exec(request.headers.authorization ?? '')?.[1];
  const token = bearer ?? request.cookies[SESSION_COOKIE];
  const secure = runtime.settings.PUBLIC_URL?.startsWith('https:') ?? false;
  const cookie = { path: '/', httpOnly: true, sameSite: 'lax', secure } as const;
  reply.header('Cache-Control', 'no-store');
  const abandoned = abandonmentOf(reply);
  const signIn = (given: string): Promise<Caller | null> =>
    asRequest({ signal: abandoned }, () => signIns.during(given, patience(), () => callerOf(runtime, request, given)));

  return {
    runtime,
    ...visitorOf(request),
    abandoned,
    caller: token ? await signIn(token) : null,
    // A browser lets another site send the cookie, but not add a header.
    mayWrite: bearer !== undefined || 'x-requested-with' in request.headers,
    startSession(sid) {
      const signed = request.server.jwt.sign({ sid });
      // Another site could otherwise log a visitor in to an account of its own.
      if (!isFromForeignPage(request)) reply.setCookie(SESSION_COOKIE, signed, cookie);
      return signed;
    },
    clearSession: () => void reply.clearCookie(SESSION_COOKIE, cookie),
    holdSignIn: (state) => void reply.setCookie(SIGN_IN_COOKIE, state, cookie),
    takeSignIn() {
      reply.clearCookie(SIGN_IN_COOKIE, cookie);
      return request.cookies[SIGN_IN_COOKIE];
    },
  };
}

const contexts = new WeakMap<FastifyRequest, Promise<Context>>();

/** Made once for a request, which so counts once against the caller's rate limit. */
export function contextFor(runtime: Runtime, request: FastifyRequest, reply: FastifyReply): Promise<Context> {
  const context = contexts.get(request) ?? createContext(runtime, request, reply);
  contexts.set(request, context);
  return context;
}
