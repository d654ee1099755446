import fastifyStatic from '@fastify/static';
import { notFound } from '@foreshore/shared/errors';
import type { FastifyInstance } from 'fastify';

/** Serves the built console, and its page for every path that the console routes itself. */
export async function serveConsole(server: FastifyInstance, folder: string): Promise<void> {
  await server.register(fastifyStatic, {
    root: folder,
    suppressWarning: true,
    cacheControl: false,
    // Files in static/ carry a hash of their content in their name.
    setHeaders: (reply, path) =>
      void reply.header('Cache-Control', /[\\/]static[\\/]/.test(path) ? 'max-age=31536000, immutable' : 'no-cache'),
  });

  server.setNotFoundHandler((request, reply) => {
    const isPage = request.method === 'GET' && !/^\/(api|trpc|static)\//.test(request.url);
    if (!isPage) throw notFound('Route');
    return reply.sendFile('index.html');
  });
}
