import { metadata, searchablePage, technologies } from '@foreshore/shared/scanning/facts';
import { days, fromNow } from '@foreshore/shared/time';
import { approve, draw } from '../inventory/scene.ts';
import { openLedger, present } from '../ledger/support.ts';

export const WEB = '192.0.2.1:443';
export const MAIL = '198.51.100.5:25';
export const FTP = '198.51.100.5:21';
export const RDP = '[2001:db8::9]:3389';
export const CLOSED = '198.51.100.5:3389';
export const MUNICH = 'xn--mnchen-3ya.acme.example';

const software = (...found) =>
  technologies({
    isComplete: true,
    found: found.map(([name, version]) => ({
      name,
      version,
      cpe: null,
      category: 'mail',
      setting: {},
      method: 'banner',
      place: name,
      evidence: name,
    })),
  });

const speaks = (service, isTls = false) =>
  metadata('port', { protocol: 'tcp', isOpen: true, service, isTls, extraInfo: {} });

export const page = (title, more = {}) =>
  searchablePage({ url: 'https://acme.example/', status: 200, title, headers: [], hasLogin: false, ...more });

const CERTIFICATE = {
  subject: 'CN=www.acme.example',
  issuer: "C=US, O=Let's Encrypt, CN=R11",
  organization: null,
  commonNames: ['www.acme.example'],
  alternativeNames: ['www.acme.example', 'Portal.acme.example'],
  serialNumber: '01',
  notValidBefore: fromNow(days(-80)).toISOString(),
  notValidAfter: fromNow(days(10)).toISOString(),
  signatureAlgorithm: 'sha256WithRSAEncryption',
  publicKey: { algorithm: 'rsa', bits: 2048 },
  isSelfSigned: false,
  sha1Hash: '',
  pinSha256: '',
  crlURIs: [],
  ocspURIs: [],
  PEM: '',
  status: 'VALID',
  revocationStatus: 'unknown',
  crlRevocationStatus: 'unknown',
  ocspRevocationStatus: 'unknown',
  chain: [],
  isTrusted: true,
  trustProblem: null,
} as const;

/** A web server with a login, a shop behind a CDN, a mail server and a desktop. Facts arrive as a scan's do. */
export async function plantEstate(product, tenant) {
  await approve(tenant, [(await tenant.asset('acme.example')).id]);
  const ledger = await openLedger(product, tenant);
  const id = await draw(product, tenant, [
    'acme.example hasSubdomain mail.acme.example',
    'acme.example hasSubdomain shop.acme.example',
    `acme.example hasSubdomain ${MUNICH}`,
    'mail.acme.example resolvesTo 198.51.100.5',
    'shop.acme.example hostedAt 203.0.113.80',
    `${MUNICH} resolvesTo 2001:db8::9`,
    ...[MAIL, FTP, CLOSED].map((port) => `198.51.100.5 listensOn ${port}`),
    `2001:db8::9 listensOn ${RDP}`,
    'www.acme.example presents cert-www',
  ]);
  const report = async (value, facts, checks = {}) => {
    const asset = await product.db.asset.findUniqueOrThrow({ where: { id: id[value] } });
    return [await ledger.task(asset, 'service'), { facts, checks }];
  };
  await ledger.define('CVE-2023-42115', {
    type: 'cve',
    name: 'Exim overflow',
    score: 9.8,
    kev: { vulnerability: 'Overflow', added: '2024-01-01', action: { due: '2024-01-22', name: 'Upgrade' } },
  });
  await ledger.define('weak-cipher', { score: 3.1, group: 'encryption' });
  const login = { hasLogin: true, headers: ['server: nginx/1.20.1', 'x-frame-options: DENY'] };
  await ledger.handAll([
    [
      ledger.one.service,
      { facts: [speaks('http', true), software(['Apache HTTP Server', '2.4.49'], ['PHP', '8.1.2'])] },
    ],
    [ledger.one.home, { facts: [page('ÜBERSICHT: 100% "Acme"', login)], checks: { leak: present() } }],
    await report('shop.acme.example', [page('Shop', { hasLogin: true, status: 401 })]),
    await report(MAIL, [speaks('smtp'), software(['Exim', '4.96'], ['OpenSSL', '5.0'])], {
      'CVE-2023-42115': present(),
      'weak-cipher': present(),
    }),
    await report(FTP, [speaks('ftp'), software(['Exim', ''])], { 'weak-cipher': present() }),
    await report(RDP, [speaks('rdp'), software(['Exim', '4.100.1'], ['OpenSSL', '1.1.1k'])]),
    await report(CLOSED, [speaks('rdp')]),
    await report('cert-www', [metadata('sslCertificate', CERTIFICATE)]),
    await report('203.0.113.80', [metadata('traffic', { isWafOrCdn: true, provider: 'Cloudflare', kind: 'cdn' })]),
    await report('198.51.100.5', [
      metadata('geoip', { country: 'DE', asn: 64_500, asName: 'Example Hosting' }),
      metadata('traffic', { isWafOrCdn: false, provider: 'Amazon Web Services', kind: 'cloud' }),
    ]),
  ]);
  await tenant.put(`/assets/${id['mail.acme.example']}`, { tags: ['Prod'] });
  await product.stopWorker();
  await product.db.asset.update({ where: { id: id[CLOSED] }, data: { isExposed: false } });
  await product.db.asset.update({ where: { id: id[FTP] }, data: { createdAt: new Date('2020-03-04T12:00:00Z') } });
  return { id, ledger };
}
