import { expect, test } from '../support/fixtures.ts';
import { metadataOf, methodsOf, under, valuesWith } from './support.ts';

test('sites and certificates give names, emails and candidates, and strangers are left alone', async ({
  lab,
  tenant,
  product,
}) => {
  const named = ['link-9k', 'script-9k', 'policy-9k', 'robots-9k', 'sitemap-9k', 'redirect-9k'];
  for (const name of under([...named, 'cert-9k', 'greeting-9k', 'too-deep-9k'])) lab.zone(name, { TXT: 'here' });
  const web = lab.host('acme.example').banner(22, 'SSH-2.0-OpenSSH_9.9 greeting-9k.acme.example\r\n');
  web.http({ pages: { '*': { status: 302, headers: { Location: 'https://redirect-9k.acme.example/' } } } });
  web.https({
    certificate: { names: ['acme.example', 'cert-9k.acme.example', 'www.acme-labs.example', 'node.cluster.local'] },
    headers: { 'Content-Security-Policy': "script-src 'self' https://policy-9k.acme.example/js/app.js" },
    pages: {
      '/': `<script src="/app.js"></script><img src="/logo@2x.png"><a href="/contact">Contact</a>
            <a href="http://partner.example/">Partner</a><a href="/logout">Leave</a><a href="/private/plans">Plans</a>`,
      '/contact': `<a href="mailto:Sales@Acme.example?subject=Hi">Sales</a> press&#64;acme.example. me@partner.example
                   <a href="//link-9k.acme.example/">More</a><a href="/two">Next</a>`,
      '/two': '<a href="/three">Next</a>',
      '/three': 'too-deep-9k.acme.example',
      '/app.js': {
        headers: { 'Content-Type': 'text/javascript' },
        body: 'get("https://key123@script-9k.acme.example/1")',
      },
      '/robots.txt':
        'User-agent: *\nDisallow: /private\nSitemap: https://acme.example/map.xml\n# robots-9k.acme.example',
      '/map.xml': '<urlset><url><loc>https://sitemap-9k.acme.example/a</loc></url></urlset>',
    },
  });
  const strangers = [lab.host('partner.example').http(), lab.host('acme-labs.example').http()];
  lab.zone('shop.acme.example', { CNAME: 'acme.saas.example' });
  lab.host('acme.saas.example').https({ certificate: { names: ['shop.acme.example', 'shop.other-tenant.example'] } });

  await tenant.scan();

  expect(await tenant.values('domain')).toEqual(under(['', 'shop', 'cert-9k', 'greeting-9k', ...named]));
  for (const name of under(named)) expect(await methodsOf(product, name), name).toEqual(['web_crawling']);
  expect(await methodsOf(product, 'cert-9k.acme.example')).toEqual(['ssl']);
  expect(await tenant.values('email')).toEqual(['press@acme.example', 'sales@acme.example']);
  expect(await valuesWith(product, 'dependency')).toEqual(['acme.saas.example', 'partner.example']);
  expect(await valuesWith(product, 'candidate')).toEqual(['acme-labs.example']);
  expect(await metadataOf(product, 'acme-labs.example', 'candidate')).toEqual({
    confidence: 80,
    evidence: [{ method: 'ssl', confidence: 80, detail: expect.stringContaining(web.address) }],
  });
  expect(strangers.map(({ connections }) => connections)).toEqual([0, 0]);
  expect(web.requests.filter(({ url }) => /logout|private\/plans|three/.test(url))).toEqual([]);
});
