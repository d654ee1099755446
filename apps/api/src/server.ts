import fastifyCookie from '@fastify/cookie';
import fastifyHelmet from '@fastify/helmet';
import fastifyJwt from '@fastify/jwt';
import { followBlockList } from '@foreshore/core/operator/administration';
import { databaseProblemIn, installedPath } from '@foreshore/db';
import type { Runtime } from '@foreshore/runtime';
import { megabytes } from '@foreshore/shared/bytes';
import { fastifyTRPCPlugin, type FastifyTRPCPluginOptions } from '@trpc/server/adapters/fastify';
import fastify, { type FastifyInstance } from 'fastify';
import { serveAgents } from './http/agents.ts';
import { serveConsole } from './http/console.ts';
import { describeError, headersFor } from './http/errors.ts';
import { type Listener, listen } from './http/listen.ts';
import { measureRequests, serveHealth } from './http/monitoring.ts';
import { servePaymentWebhooks } from './http/payment-webhooks.ts';
import { serveReference } from './http/reference.ts';
import { serveRest } from './http/rest.ts';
import { serveSaml } from './http/saml.ts';
import { serveScim } from './http/scim.ts';
import { contextFor } from './http/sign-in.ts';
import { type AppRouter, appRouter } from './routers/index.ts';

export type Api = Listener;

/** Styles are inline because MUI writes them at run time. Scripts never are. */
const CONTENT_SECURITY_POLICY = {
  defaultSrc: ["'self'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:', 'blob:'],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  formAction: ["'self'"],
  frameAncestors: ["'none'"],
};

async function createServer(runtime: Runtime): Promise<FastifyInstance> {
  const server = fastify({
    bodyLimit: megabytes(1),
    trustProxy: runtime.settings.TRUSTED_PROXIES ?? false,
    forceCloseConnections: 'idle',
    routerOptions: { maxParamLength: 5000 },
  });
  const logIfUnexpected = (error: unknown, route?: string): void => {
    if (describeError(error).status === 500 || databaseProblemIn(error))
      runtime.log.error({ err: error, route }, 'A request failed');
  };

  server.setErrorHandler((error, request, reply) => {
    logIfUnexpected(error, request.routeOptions.url);
    const { status, ...described } = describeError(error);
    return reply
      .status(status)
      .headers(headersFor([error]))
      .send({ error: described });
  });
  measureRequests(server, runtime);
  await server.register(fastifyHelmet, {
    contentSecurityPolicy: { useDefaults: false, directives: CONTENT_SECURITY_POLICY },
    hsts: runtime.settings.PUBLIC_URL?.startsWith('https:') ?? false,
  });
  await server.register(fastifyCookie);
  await server.register(fastifyJwt, { secret: runtime.secrets.keyFor('sessions') });

  await server.register(fastifyTRPCPlugin, {
    prefix: '/trpc',
    trpcOptions: {
      router: appRouter,
      maxBatchSize: 50,
      createContext: ({ req, res }) => contextFor(runtime, req, res),
      responseMeta: ({ errors }) => ({ headers: new Headers(headersFor(errors)) }),
      onError: ({ error, path }) => logIfUnexpected(error, path),
    },
  } satisfies FastifyTRPCPluginOptions<AppRouter>);
  serveRest(server, runtime);
  servePaymentWebhooks(server, runtime);
  serveAgents(server, runtime);
  serveSaml(server, runtime);
  serveScim(server, runtime);
  serveReference(server);
  serveHealth(server, runtime);
  const stopFollowing = await followBlockList(runtime);
  server.addHook('onClose', () => Promise.resolve(stopFollowing()));
  await serveConsole(server, installedPath('apps/web/dist'));
  return server;
}

export async function startApi(runtime: Runtime): Promise<Api> {
  const { HOST: host, PORT: port } = runtime.settings;
  return listen(await createServer(runtime), { host, port });
}
