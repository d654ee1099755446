import { UserError } from '@foreshore/shared/errors';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { match, nessus, nmap, plugin, port, sarif, WEAK_GROUP } from '../../../../../tests/findings/files.ts';
import { readScanFile } from './read-file.ts';

async function read(...pieces) {
  let spooled = '';
  const spool = { appendFile: (text) => (spooled += text) };
  const file = await readScanFile(
    pieces.map((piece) => Buffer.from(piece)),
    {},
    spool,
  );
  return { ...file, digest: undefined, spooled };
}

const FILES = [
  nessus(1, { 'www.acme.example': [plugin(1, { output: 'Größe &lt; 5', cves: ['CVE-2001-0001'] })] }),
  nmap(1, { '192.0.2.1': [port(443, 'open', WEAK_GROUP)] }),
  match(1, 'a', 'https://www.acme.example/') + match(1, 'b', 'http://[2001:db8::1]:81/'),
  sarif('https://www.acme.example/'),
];

test('a file reads the same however it arrives and however Windows saves it', async () => {
  for (const file of FILES) {
    const clean = await read(file);
    expect(clean.findingsCount).toBeGreaterThan(0);
    expect(await read(...Array.from(Buffer.from(file), (byte) => [byte]))).toEqual(clean);
    expect(await read(Buffer.from(`\uFEFF\r\n${file.replaceAll('\n', '\r\n')}\r\n`, 'utf16le'))).toEqual(clean);
  }
});

test('a damaged file is read, or refused with a message', async () => {
  const damage = fc.constantFrom('', '<', '"', '{', '[]', 'null', '&x;', '\\u0000', '-1', '__proto__');
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...FILES), fc.nat(900), fc.nat(20), damage, async (file, at, length, text) => {
      const outcome = await read(file.slice(0, at) + text + file.slice(at + length)).catch((error) => error);
      expect(outcome instanceof UserError || 'format' in outcome, String(outcome.stack)).toBe(true);
    }),
    { numRuns: 300, seed: 21 },
  );
});

test.each(
  [
    ['<!DOCTYPE nmaprun [<!ENTITY a "b">]><nmaprun>&a;</nmaprun>', 'never expanded'],
    ['<!DOCTYPE nmaprun SYSTEM "other.dtd"><nmaprun>&a;</nmaprun>', 'undefined entity'],
    [`<nmaprun>${'<a>'.repeat(60)}`, 'levels deep'],
    [`<nmaprun><host>${'a'.repeat(17 * 2 ** 20)}`, 'larger than 16 MB'],
    ['{"template-id":"a"', 'cut short'],
    ['{"name":"a"}', 'neither SARIF nor'],
    ['{"version":"1.0.0","runs":[]}', 'not version 2.1.0'],
    ['[git-config] [http] [medium] https://www.acme.example/', 'prints on the screen'],
    ['Plugin ID,CVE,CVSS,Risk,Host', "Nessus's CSV"],
    ['', 'name the hosts'],
  ].map(([file, cause]) => ({ file, cause })),
)('a refusal names its cause: $cause', ({ file, cause }) => expect(read(file)).rejects.toThrow(cause));
