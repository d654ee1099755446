import { UserError } from '@foreshore/shared/errors';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readEntries } from './entries.ts';

async function names(file, options = {}) {
  const { entries } = await readEntries(Buffer.from(file), { dryRun: true, ...options });
  return entries.map(({ reading }) => reading.key?.value ?? reading.problem);
}

const ZONE = `$TTL 1h
$ORIGIN acme.example.
@   IN SOA ns1 admin ( 1 ; serial
        2 3 4 5 )
    IN MX 10 mail.provider.example.
WWW 300 IN A 192.0.2.1
        AAAA 2001:db8::1
a   TXT "not; a (comment"
    A 192.0.2.2
_dmarc TXT "v=DMARC1"
k._domainkey CNAME key.provider.example.
*.dev A 192.0.2.3
$GENERATE 9-10 node-\${0,2} A 192.0.2.$
$ORIGIN eu
shop IN 60 CNAME shops.saas.example.
`;

test('a zone file gives the names of its hosts, and nothing that they point to', async () => {
  const hosts = ['www', 'a', 'node-09', 'node-10', 'shop.eu'].map((name) => `${name}.acme.example`);
  expect(await names(ZONE)).toEqual(['acme.example', ...hosts]);
  const bare = ZONE.replace('$ORIGIN acme.example.', '');
  await expect(names(bare)).rejects.toThrow('Give the domain as "zone"');
  expect(await names(bare, { zone: 'acme.example' })).toEqual(['acme.example', ...hosts]);
});

test.each([
  ['Type,Name,Value,TTL\nA,@,192.0.2.1,60\nCNAME,www,x.saas.example,60', { zone: 'acme.example' }],
  ['Records\n\nHostname;TTL;Type;Value\nacme.example;60;a;192.0.2.1\nwww.acme.example.;60;cname;x.saas.example', {}],
  [
    'Domain,Host,Record type,Points to\nacme.example,,A Record,192.0.2.1\nacme.example,www,CNAME Record,x.saas.example',
    {},
  ],
  ['acme.example\t60\tSOA\tns1\nwww\t60\tCNAME\tx.saas.example', {}],
  ['acme.example 60 IN SOA ns1 admin 1 2 3 4 5\nwww.acme.example. 60 IN A 192.0.2.1', {}],
])("a provider's export gives the same: %j", async (file, options) => {
  expect(await names(file, options)).toEqual(['acme.example', 'www.acme.example']);
});

test('a list with grades or URLs is not taken for DNS records', async () => {
  expect(await names('Domain,Grade\none.example,A\ntwo.example,B')).toEqual(['one.example', 'two.example']);
  expect(await names('Type,Value\nurl,https://one.example/\ndomain,two.example')).toEqual([
    'one.example',
    'two.example',
  ]);
});

test('a damaged zone file is read, or refused with a message', async () => {
  const damage = fc.constantFrom('', '(', '"', '\n', '\\', '$GENERATE ', '$ORIGIN ', '..', '99999');
  await fc.assert(
    fc.asyncProperty(fc.nat(ZONE.length), fc.nat(10), damage, async (at, length, text) => {
      const outcome = await names(ZONE.slice(0, at) + text + ZONE.slice(at + length)).catch((error) => error);
      expect(outcome instanceof UserError || Array.isArray(outcome), String(outcome.stack)).toBe(true);
    }),
    { numRuns: 300, seed: 21 },
  );
});
