import { finished } from 'node:stream';
import { openAgentDesk, partyOf } from '@foreshore/core/locations';
import type { Location } from '@foreshore/db';
import type { Runtime } from '@foreshore/runtime';
import { megabytes } from '@foreshore/shared/bytes';
import { AGENT_PATH, MAX_REPORTS } from '@foreshore/shared/scanning/agent';
import { minutes } from '@foreshore/shared/time';
import { canonicalAddress } from '@foreshore/shared/values/addresses';
import { TRPCError } from '@trpc/server';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { ZodError } from 'zod';
import { type AdmittedCall, createAgentShares } from './agent-shares.ts';

/** Room is kept for these replies before their size is known. */
const LARGE_REPLIES: Record<string, number> = { reference: megabytes(4), templates: megabytes(8) };

/** An agent gives up well before this. A call whose link was cut would otherwise hold its share for ever. */
const LONGEST_CALL = minutes(2);

function asBadRequest(error: unknown): never {
  throw error instanceof ZodError ? new TRPCError({ code: 'BAD_REQUEST', cause: error }) : error;
}

/** They are no procedures, since an agent is no person. Its token and its share are checked before its body is read. */
export function serveAgents(server: FastifyInstance, runtime: Runtime): void {
  const desk = openAgentDesk(runtime);
  const admit = createAgentShares();
  const admitted = new WeakMap<FastifyRequest, AdmittedCall & { location: Location }>();
  server.addHook('preClose', () => desk.close());

  function onSend(request: FastifyRequest, _reply: FastifyReply, payload: unknown): Promise<unknown> {
    if (typeof payload === 'string') admitted.get(request)?.replies(payload.length);
    return Promise.resolve(payload);
  }

  for (const [name, call] of Object.entries(desk.calls)) {
    const bodyLimit = name === 'report' ? MAX_REPORTS.packed : megabytes(1);

    async function onRequest(request: FastifyRequest, { raw: response }: FastifyReply): Promise<void> {
      const location = await desk.locationOf(/^Bearer (\S+)$/i.exec(request.headers.authorization ?? '')?.[1]);
      // Heartbeats have a share of their own, so that an agent whose reports must wait still hears that it should stop.
      const share = `${partyOf(location)} ${name === 'lease' ? 'heartbeats' : 'transfers'}`;
      const body = Math.min(Number(request.headers['content-length'] ?? bodyLimit), bodyLimit);
      const current = admit(share, { body, reply: LARGE_REPLIES[name] ?? 0 });
      admitted.set(request, { ...current, location });
      const deadline = setTimeout(() => {
        request.socket.destroy();
        current.end();
      }, LONGEST_CALL).unref();
      finished(response, () => {
        clearTimeout(deadline);
        current.end();
      });
    }

    server.post(`${AGENT_PATH}/${name}`, { bodyLimit, onRequest, onSend }, async (request) => {
      const location = admitted.get(request)?.location as Location;
      return { data: await call(location, request.body, canonicalAddress(request.ip)).catch(asBadRequest) };
    });
  }
}
