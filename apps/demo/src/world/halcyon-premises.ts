import { LOOK, names } from './halcyon-cloud.ts';
import { type Machine, under } from './machine.ts';
import { ftp, mariaDb, OLD_ALGORITHMS, smtp, ssh, telnet, vnc } from './servers.ts';
import { HARDENED, landing, plain, redirectToHttps, script, secure, signIn } from './sites.ts';

const acquired = under('tern-cargo.example');
const TERN = { brand: 'Tern Cargo', colour: '#9f1239' };

const OLD_TLS = { minVersion: 'TLSv1', ciphers: 'DEFAULT@SECLEVEL=0' } as const;

/** Halcyon Freight's data centre and offices, and the company that it bought. */
export const HALCYON_PREMISES: Machine[] = [
  {
    address: '203.0.113.130',
    names: names('mail'),
    faults: { exim: { action: 'Upgrade Exim', alertId: 'CVE-2019-10149', repairedDaysAgo: 24 } },
    serve: async ({ host, certificate, has }) =>
      secure(host, await certificate({ names: [...names('mail'), 'mail.halcyon-cold.example'] }), {
        headers: { Server: 'Microsoft-IIS/10.0', 'X-Powered-By': 'ASP.NET' },
        pages: { '/': signIn(LOOK, 'Webmail') },
      }).tcp(25, smtp('mail.halcyon.example', has('exim') ? 'Exim 4.91' : 'Exim 4.98.2')),
  },
  {
    address: '203.0.113.131',
    names: names('vpn'),
    serve: async ({ host, certificate }) =>
      host.tcp(22, ssh('OpenSSH_8.9')).https({
        certificate: await certificate({ validFrom: -200, validTo: 165 }),
        tls: OLD_TLS,
        headers: HARDENED,
        pages: { '/': signIn({ ...LOOK, colour: '#b91c1c' }, 'FortiGate') },
      }),
  },
  {
    address: '203.0.113.132',
    names: names('legacy'),
    faults: { apache: { action: 'Upgrade Apache', alertId: 'CVE-2021-41773' } },
    serve: ({ host, has }) =>
      host.tcp(22, ssh('OpenSSH_7.4', OLD_ALGORITHMS)).http({
        headers: { Server: `Apache/${has('apache') ? '2.4.49' : '2.4.65'} (Unix)`, 'X-Powered-By': 'PHP/7.3.9' },
        pages: {
          '/': signIn({ ...LOOK, colour: '#475160' }, 'Customs desk', script('/js/jquery-1.12.4.min.js')),
          '/phpinfo.php': '<title>PHP 7.3.9 - phpinfo()</title><h1 class="p">PHP Version 7.3.9</h1>',
        },
      }),
  },
  {
    address: '203.0.113.133',
    names: names('edi', 'ftp'),
    faults: { ftp: { action: 'Turn off anonymous FTP', alertId: 'ftp-anonymous-login' } },
    serve: ({ host, has }) => host.tcp(21, ftp('ProFTPD 1.3.5b Server (EDI)', has('ftp'))).tcp(22, ssh('OpenSSH_10.0')),
  },
  {
    address: '203.0.113.134',
    names: names('wiki'),
    age: 44,
    faults: { wiki: { action: 'Upgrade Confluence', alertId: 'CVE-2023-22515', repairedDaysAgo: 16 } },
    async serve({ host, certificate, has }) {
      const build = `<span hidden id="footer-build-information">${has('wiki') ? '8.3.1' : '9.2.8'}</span>`;
      secure(host, await certificate({ isRevoked: true }), {
        headers: { 'X-Confluence-Request-Time': '1767225600000' },
        pages: { '/': signIn({ ...LOOK, colour: '#1e4fa3' }, 'Log in - Confluence') + build },
      });
    },
  },
  {
    address: '203.0.113.140',
    names: [],
    age: 27,
    faults: { telnet: { action: 'Turn off Telnet', alertId: 'telnet-exposed', repairedDaysAgo: 6 } },
    serve: ({ host, has }) =>
      (has('telnet') ? host.tcp(23, telnet) : host).tcp(21, ftp('yard FTP server (MikroTik 6.49.10) ready', false)),
  },
  {
    address: '203.0.113.162',
    names: names('sg', 'warehouse.sg'),
    age: 71,
    serve: ({ host }) => host.tcp(22, ssh('OpenSSH_9.3')).tcp(5900, vnc),
  },
  {
    address: '203.0.113.194',
    names: names('durban'),
    age: 8,
    serve: async ({ host, certificate }) =>
      secure(host, await certificate({ validFrom: -101, validTo: -11 }), {
        headers: { Server: 'Caddy' },
        pages: { '/': landing({ ...LOOK, colour: '#0f766e' }, 'Durban depot', 'Gate hours and truck appointments.') },
      }),
  },
  {
    address: '198.51.100.70',
    names: acquired('@', 'www'),
    age: 36,
    faults: { listing: { action: 'Turn off listings', alertId: 'directory-listing' } },
    serve: async ({ host, certificate, has }) =>
      redirectToHttps(host, 'Apache/2.4.54').https({
        certificate: await certificate({ organization: 'Tern Cargo Ltda' }),
        headers: { Server: 'Apache/2.4.54' },
        pages: {
          '/': landing(TERN, 'Now part of Halcyon', 'Coastal shipping in South America.', {
            Contato: 'mailto:contato@tern-cargo.example',
          }),
          ...(has('listing') && {
            '/files/': plain(
              '<title>Index of /files</title><h1>Index of /files</h1><a href="../">Parent Directory</a>',
              'text/html',
            ),
          }),
        },
      }),
  },
  {
    address: '198.51.100.71',
    names: acquired('db'),
    age: 36,
    serve: ({ host }) => host.tcp(3306, mariaDb).tcp(22, ssh('OpenSSH_8.9')),
  },
];
