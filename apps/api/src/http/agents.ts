import { openAgentDesk } from '@foreshore/core/locations';
import type { Location } from '@foreshore/db';
import type { Runtime } from '@foreshore/runtime';
import { megabytes } from '@foreshore/shared/bytes';
import { AGENT_PATH, MAX_REPORTS } from '@foreshore/shared/scanning/agent';
import { canonicalAddress } from '@foreshore/shared/values/addresses';
import { TRPCError } from '@trpc/server';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { ZodError } from 'zod';

function asBadRequest(error: unknown): never {
  throw error instanceof ZodError ? new TRPCError({ code: 'BAD_REQUEST', cause: error }) : error;
}

/** They are no procedures, since an agent is no person. Its token is checked before its body is read. */
export function serveAgents(server: FastifyInstance, runtime: Runtime): void {
  const desk = openAgentDesk(runtime);
  const locations = new WeakMap<FastifyRequest, Location>();
  server.addHook('preClose', () => desk.close());

  async function onRequest(request: FastifyRequest): Promise<void> {
    locations.set(request, await desk.locationOf(/^Bearer (\S+)$/i.exec(request.headers.authorization ?? '')?.[1]));
  }

  for (const [name, call] of Object.entries(desk.calls)) {
    const bodyLimit = name === 'report' ? MAX_REPORTS.packed : megabytes(1);
    server.post(`${AGENT_PATH}/${name}`, { bodyLimit, onRequest }, async (request) => ({
      data: await call(locations.get(request) as Location, request.body, canonicalAddress(request.ip)).catch(
        asBadRequest,
      ),
    }));
  }
}
