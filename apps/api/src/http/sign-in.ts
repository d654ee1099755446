import { identify, renewSession, userOfApiKey } from '@foreshore/core/accounts';
import type { Runtime } from '@foreshore/core/runtime';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Caller, Context } from '../context.ts';

const COOKIE = 'foreshore_session';
const LOOPBACK = /^(localhost|(::ffff:)?127(\.\d+){3}|\[?::1\]?)$/;
const FORWARDING_HEADER = /^(forwarded|via|x-forwarded-.*|x-real-ip)$/;

function isLocal({ socket, hostname, headers }: FastifyRequest): boolean {
  const isForwarded = Object.keys(headers).some((name) => FORWARDING_HEADER.test(name));
  return LOOPBACK.test(socket.remoteAddress ?? '') && LOOPBACK.test(hostname) && !isForwarded;
}

function sessionIn(request: FastifyRequest, token: string): string | undefined {
  try {
    return request.server.jwt.verify<{ sid: string }>(token).sid;
  } catch {
    return undefined;
  }
}

async function callerOf(runtime: Runtime, request: FastifyRequest, token: string): Promise<Caller | null> {
  const sessionId = sessionIn(request, token);
  const userId = await (sessionId ? renewSession(runtime, sessionId) : userOfApiKey(runtime, token));
  return userId ? { ...(await identify(runtime, userId, request.headers['x-tenant']?.toString())), sessionId } : null;
}

export async function contextFor(runtime: Runtime, request: FastifyRequest, reply: FastifyReply): Promise<Context> {
  const bearer = /^Bearer (.+)$/i.exec(request.headers.authorization ?? '')?.[1];
  const token = bearer ?? request.cookies[COOKIE];
  const secure = runtime.settings.PUBLIC_URL?.startsWith('https:') ?? false;
  const cookie = { path: '/', httpOnly: true, sameSite: 'lax', secure } as const;

  return {
    runtime,
    caller: token ? await callerOf(runtime, request, token) : null,
    isLocal: isLocal(request),
    // A browser lets another site send the cookie, but not add a header.
    mayWrite: bearer !== undefined || 'x-requested-with' in request.headers,
    startSession(sid) {
      const signed = request.server.jwt.sign({ sid });
      reply.setCookie(COOKIE, signed, cookie);
      return signed;
    },
    clearSession: () => void reply.clearCookie(COOKIE, cookie),
  };
}
