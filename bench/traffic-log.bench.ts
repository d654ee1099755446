// Uploads a generated VPC flow log of 1 GB to the built API.
import { megabytes } from '@foreshore/shared/bytes';
import type { LogImport } from '@foreshore/shared/schemas/traffic';
import { withLoneApi } from './support/lone-api.ts';
import { report } from './support/measure.ts';

const SIZE = megabytes(1024);

/** Each lasts for this many lines and brings this many new conversations, which comes to about a million records. */
const LINES_IN_STRETCH = 100_000;
const PEERS_IN_STRETCH = 10_000;

function* logOf(start: number): Iterable<Uint8Array> {
  for (let line = 0, size = 0; size < SIZE;) {
    let text = '';
    for (const last = line + 500; line < last; line++) {
      const stretch = Math.floor(line / LINES_IN_STRETCH);
      const peer = stretch * PEERS_IN_STRETCH + (line % PEERS_IN_STRETCH);
      const addresses = `10.${peer >> 16}.${(peer >> 8) & 255}.${peer & 255} 203.0.113.${peer % 250}`;
      const time = start + stretch * 600;
      text += `2 111122223333 eni-0a1b2c3d4e5f60718 ${addresses} ${32_768 + (line % 28_000)} 443 6 12 4096 ${time} ${time + 60} ACCEPT OK\n`;
    }
    size += text.length;
    yield Buffer.from(text);
  }
}

await withLoneApi(async (call) => {
  await call('PUT', '/traffic/settings', JSON.stringify({ localNetworks: [{ range: '203.0.113.0/24' }] }));
  const began = performance.now();
  const log = ReadableStream.from(logOf(Math.floor(Date.now() / 1000) - 86_400));
  const { kept } = await call<LogImport>('POST', '/traffic/import', log);
  const took = (performance.now() - began) / 1000;
  report(`loading 1 GB, ${kept.toLocaleString('en')} flows`, took, 's');
  report('by the clock', kept / took, 'flows a second');
});
