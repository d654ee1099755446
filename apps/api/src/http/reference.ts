import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { FastifyInstance } from 'fastify';

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>API | Foreshore</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/api/docs/swagger-ui.css">
<div id="reference"></div>
<script src="/api/docs/swagger-ui-bundle.js"></script>
<script src="/api/docs/start.js"></script>
</html>`;

const OPTIONS = { url: '/api/openapi.json', dom_id: '#reference', deepLinking: true, filter: true, validatorUrl: null };

/** The build puts Swagger UI beside the bundle, since installing its package would report to a third party. */
function swaggerFolder(): string {
  const copied = fileURLToPath(new URL('swagger-ui', import.meta.url));
  return existsSync(copied) ? copied : dirname(createRequire(import.meta.url).resolve('swagger-ui-dist/package.json'));
}

/** The reference page at `/api/docs`, with every file served from here. */
export function serveReference(server: FastifyInstance): void {
  const folder = swaggerFolder();
  server.get('/api/docs', (_, reply) => reply.type('text/html').send(PAGE));
  server.get('/api/docs/start.js', (_, reply) =>
    reply.type('text/javascript').send(`SwaggerUIBundle(${JSON.stringify(OPTIONS)});`),
  );
  for (const file of ['swagger-ui.css', 'swagger-ui-bundle.js']) {
    server.get(`/api/docs/${file}`, (_, reply) => reply.sendFile(file, folder));
  }
}
