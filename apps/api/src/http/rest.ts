import type { Runtime } from '@foreshore/core/runtime';
import { type AnyTRPCRouter, callTRPCProcedure } from '@trpc/server';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { openApiDocument } from './openapi.ts';
import { type Operation, operationsOf } from './operations.ts';
import { inputFromBody, inputFromParameters } from './rest-input.ts';
import { contextFor } from './sign-in.ts';

type Parameters = Record<string, string | string[]>;
type RestRequest = FastifyRequest<{ Querystring: Parameters; Params: Parameters }>;

const inputOf = ({ input }: Operation, { query, body, params }: RestRequest): object => ({
  ...inputFromParameters(query, input),
  ...inputFromBody(body, input),
  ...inputFromParameters(params, input),
});

/** Serves every procedure of the router under `/api`, and describes them at `/api/openapi.json`. */
export function serveRest(server: FastifyInstance, runtime: Runtime, router: AnyTRPCRouter): void {
  const operations = operationsOf(router);
  const document = openApiDocument(operations);
  server.get('/api/openapi.json', () => document);

  for (const operation of operations) {
    server.route({
      method: operation.method,
      url: `/api${operation.path.replaceAll(/\{(\w+)\}/g, ':$1')}`,
      exposeHeadRoute: !operation.isMutation,
      async handler(request: RestRequest, reply) {
        const input = inputOf(operation, request);
        const data: unknown = await callTRPCProcedure({
          router,
          path: operation.name,
          type: operation.isMutation ? 'mutation' : 'query',
          ctx: await contextFor(runtime, request, reply),
          getRawInput: () => Promise.resolve(input),
          signal: undefined,
          batchIndex: 0,
        });
        return operation.isEnveloped ? data : { data };
      },
    });
  }
}
