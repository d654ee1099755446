import type { IncomingMessage } from 'node:http';
import type { Readable, Transform } from 'node:stream';
import zlib from 'node:zlib';

const UTF8 = new TextDecoder();
const lenient = { finishFlush: zlib.constants.Z_SYNC_FLUSH };
const DECODERS = new Map<string, () => Transform>([
  ['gzip', () => zlib.createUnzip(lenient)],
  ['deflate', () => zlib.createUnzip(lenient)],
  ['br', () => zlib.createBrotliDecompress({ finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH })],
]);

/** The decoded body, up to `maxBytes` after inflation. A body that is cut off, by either side, is kept and marked. */
export function readBody(
  response: IncomingMessage,
  maxBytes: number,
): Promise<{ bytes: Buffer; isTruncated: boolean }> {
  const decoder = DECODERS.get(response.headers['content-encoding']?.toLowerCase() ?? '')?.();
  if (decoder) response.on('error', (error) => decoder.destroy(error));
  const source: Readable = decoder ? response.pipe(decoder) : response;

  const chunks: Buffer[] = [];
  let length = 0;
  return new Promise((resolve) => {
    let isOver = false;
    function end(isTruncated: boolean): void {
      if (isOver) return;
      isOver = true;
      if (isTruncated) for (const stream of [response, source]) stream.destroy();
      resolve({ bytes: Buffer.concat(chunks, Math.min(length, maxBytes)), isTruncated });
    }
    source.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      length += chunk.length;
      if (length > maxBytes) end(true);
    });
    source.on('end', () => end(false));
    source.on('error', () => end(true));
    source.on('close', () => end(true));
  });
}

/** Text in the charset that the reply declares, or UTF-8. Bytes that do not fit become U+FFFD. */
export function decodeText(bytes: Buffer, contentType = ''): string {
  const declared = /charset=["']?([\w-]+)/i.exec(`${contentType} ${bytes.toString('latin1', 0, 1024)}`)?.[1];
  try {
    return (declared === undefined || declared.toLowerCase() === 'utf-8' ? UTF8 : new TextDecoder(declared)).decode(
      bytes,
    );
  } catch {
    return bytes.toString();
  }
}
