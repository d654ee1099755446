import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';

/** What a procedure returns to have REST send a file. The content is not read until then. */
export interface Download {
  name: string;
  content: () => Iterable<Uint8Array> | AsyncIterable<string>;
}

/** The output schema of such a procedure. */
export const downloadOf = (mediaType: string): z.ZodType<Download, Download> =>
  z.custom<Download>().meta({ type: 'string', contentMediaType: mediaType });

export function sendDownload(reply: FastifyReply, mediaType: string, { name, content }: Download): FastifyReply {
  const encoded = encodeURIComponent(name.toWellFormed()).replaceAll(/['()*]/g, '_');
  return reply
    .type(mediaType)
    .header('Content-Disposition', `attachment; filename*=UTF-8''${encoded}`)
    .send(Readable.from(content(), { objectMode: false }));
}
