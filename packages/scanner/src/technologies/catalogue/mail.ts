import { ZIMBRA } from '../numbering/makers.ts';
import { EXCHANGE } from '../numbering/microsoft.ts';
import { banner, cookie, header, inCategory, link, markup, server, stated, title, token } from './entry.ts';
import { greenbone, nuclei, SHOWN } from './reading.ts';
import { PASTED, RECOG, RECORDED, SAVED_PAGE, SIGNATURE_ONLY } from './sources.ts';

/** Recog leaves out the code that starts a greeting. */
const RECOG_GREETING = `${RECOG}, after the reply code`;

const mail = inCategory('mail');
const network = inCategory('network');

export const mailAndNetwork = [
  mail(
    'Exim',
    'A mail server.',
    'www.exim.org',
    { cpe: 'exim:exim university_of_cambridge:exim', package: 'exim', lifecycle: 'exim' },
    banner(
      /^220[ -].{0,255}?\bExim(?: (\d[\d._]{0,10}))?/m,
      '220 foo.bar ESMTP Exim 4.80 Thu, 16 Nov 2017 01:04:30 -0800',
      RECOG_GREETING,
    ),
  ),
  mail(
    'Postfix',
    'A mail server.',
    'www.postfix.org',
    { cpe: 'postfix:postfix wietse_venema:postfix', parts: 3, package: 'postfix' },
    banner(/^220[ -].{0,255}?\bPostfix(?: \(?(\d[\d.]{0,10}))?/m, '220 foo.bar ESMTP Postfix (3.1.4)', RECOG_GREETING),
  ),
  mail(
    'Sendmail',
    'A mail server.',
    'www.sendmail.org',
    { cpe: 'sendmail:sendmail proofpoint:sendmail', package: 'sendmail' },
    banner(
      /^220[ -].{0,255}?\bSendmail(?: (\d[\d.]{0,10}))?/m,
      '220 foo.bar ESMTP Sendmail 8.12.10/8.12.10;',
      RECOG_GREETING,
    ),
  ),
  mail(
    'OpenSMTPD',
    'The mail server of OpenBSD.',
    'www.opensmtpd.org',
    { cpe: 'openbsd:opensmtpd' },
    banner(/ ESMTP OpenSMTPD/, 'foo.bar ESMTP OpenSMTPD', RECOG),
  ),
  mail(
    'Dovecot',
    'An IMAP and POP3 server.',
    'www.dovecot.org',
    { cpe: 'dovecot:dovecot', package: 'dovecot', assigners: { vendors: ['Open-Xchange'] } },
    banner(/\bDovecot(?: \(\w{1,20}\)| DA)? ready/, 'Dovecot (Ubuntu) ready.', RECOG),
    stated('Dovecot', '2.3.21'),
  ),
  mail(
    'Cyrus IMAP',
    'An IMAP and POP3 server.',
    'www.cyrusimap.org',
    { cpe: 'cyrus:imap cmu:cyrus_imap_server', package: 'cyrus-imapd' },
    banner(
      /\bCyrus (?:IMAP4?|POP3) (?:Murder )?v?(\d[\d.]{0,10})/,
      'example.com Cyrus IMAP4 v2.3.7 server ready',
      RECOG,
    ),
  ),
  mail(
    'Courier',
    'An IMAP and POP3 server.',
    'www.courier-mta.org',
    {},
    banner(/\bCourier-IMAP ready/, 'Courier-IMAP ready. Copyright 1998-2002 Double Precision, Inc.', RECOG),
  ),
  mail(
    'Microsoft Exchange Server',
    "Microsoft's mail server.",
    'www.microsoft.com/microsoft-365/exchange',
    {
      cpe: 'microsoft:exchange_server microsoft:exchange_server_subscription_edition',
      numbering: EXCHANGE,
      os: 'Windows',
    },
    // Exchange Online, which is 15.20, sends this header too.
    header('x-owa-version', /^\d{1,2}\.\d\./, '15.2.1544.11', PASTED),
    link(/\/owa\/auth\//, '/owa/auth/15.2.858/themes/resources/favicon.ico', PASTED),
    banner(/Microsoft Exchange (?:IMAP4|POP3) service/, 'The Microsoft Exchange IMAP4 service is ready.', RECOG),
    {
      paths: [SHOWN, '/owa/'],
      pattern: /^(\d{1,2}\.\d\.\d{1,4}\.\d{1,3})$/,
      in: 'header:x-owa-version',
      source: "righel's ms-exchange-version.nse",
      sample: ['15.2.858.5', '15.2.858.5'],
    },
    {
      paths: ['/ecp/Current/exporttool/microsoft.exchange.ediscovery.exporttool.application'],
      pattern: /<assemblyIdentity [^>]{0,200}version="(15\.\d\.[1-9]\d{0,3}\.\d{1,3})"/,
      source: "righel's ms-exchange-version.nse",
      sample: [
        '<assemblyIdentity xmlns="urn:schemas-microsoft-com:asm.v1" name="microsoft.exchange.ediscovery.exporttool.application" version="15.1.2375.7" publicKeyToken="b1d1a6c45aa418ce"',
        '15.1.2375.7',
      ],
    },
    {
      paths: [SHOWN, '/owa/auth/logon.aspx'],
      pattern: /\/owa\/(?:auth\/)?(\d{1,2}\.\d\.\d{1,4}(?:\.\d{1,3})?)\/themes\//,
      parts: 4,
      source: greenbone('gb_microsoft_exchange_outlook_web_app_http_detect'),
      sample: [
        '<link rel="shortcut icon" href="/owa/auth/15.1.845/themes/resources/favicon.ico" type="image/x-icon">',
        '15.1.845.x',
      ],
    },
  ),
  mail(
    'Microsoft SMTP Service',
    'The mail transport of Windows and Exchange.',
    'learn.microsoft.com/exchange',
    { os: 'Windows' },
    banner(/Microsoft ESMTP MAIL Service/, 'foo.bar Microsoft ESMTP MAIL Service, Version: 6.0.3790.1830', RECOG),
  ),
  mail(
    'Zimbra',
    'A mail and calendar suite.',
    'www.zimbra.com',
    {
      cpe: 'synacor:zimbra_collaboration_suite zimbra:collaboration zimbra:zimbra_collaboration_suite',
      numbering: ZIMBRA,
    },
    cookie(/^ZM_(?:TEST|LOGIN_CSRF)$/, 'ZM_TEST', RECOG),
    banner(/\bZimbra (?:IMAP4rev1|POP3) server/, 'foo.bar Zimbra POP3 server ready', RECOG),
    {
      paths: ['/js/zimbraMail/share/model/ZmSettings.js', '/zimbraAdmin/js/zimbraMail/share/model/ZmSettings.js'],
      pattern:
        /"CLIENT_VERSION",\s{0,40}\{type: ?ZmSetting\.T_CONFIG,\s{0,10}defaultValue: ?"(\d{1,2}\.\d{1,2}\.\d{1,2})_/,
      // Before 10.0 a patch left the version as it was.
      spell: ([version = '']) => (/^\d\./.test(version) ? `${version}.x` : version),
      source: greenbone('gb_zimbra_admin_http_detect'),
      sample: [
        'this.registerSetting("CLIENT_VERSION", {type:ZmSetting.T_CONFIG, defaultValue:"8.8.15_GA_4372"});',
        '8.8.15.x',
      ],
    },
    title(/^Zimbra (?:Administration|Web Client Sign In)$/, 'Zimbra Administration', RECOG),
  ),
  mail(
    'Roundcube',
    'Webmail.',
    'roundcube.net',
    { cpe: 'roundcube:webmail roundcube:roundcube', lifecycle: 'roundcube' },
    cookie(/^roundcube_sessid$/, 'roundcube_sessid', RECORDED),
    title(/^Roundcube Webmail ::/, 'Roundcube Webmail :: Welcome to Roundcube Webmail', RECORDED),
    markup(/new rcube_webmail\(\)/, 'var rcmail = new rcube_webmail();', SAVED_PAGE),
    {
      paths: [SHOWN],
      pattern: /"rcversion":(\d)(\d\d)(\d\d)\b/,
      spell: (groups) => groups.map(Number).join('.'),
      source: nuclei('CVE-2025-49113'),
      sample: ['"locale":"en_US","devel_mode":null,"rcversion":10610,"cookie_domain":""', '1.6.10'],
    },
  ),
  mail(
    'SmarterMail',
    'A mail server for Windows.',
    'www.smartertools.com',
    { cpe: 'smartertools:smartermail' },
    banner(/\bIMAP4rev1 SmarterMail/, '* OK IMAP4rev1 SmarterMail', SIGNATURE_ONLY),
    markup(/<html ng-app="smartermail"/, '<html ng-app="smartermail" ng-cloak>', PASTED),
    {
      paths: [SHOWN, '/interface/root'],
      pattern: /stProductVersion = "(\d{1,3}\.\d{1,2}\.\d{1,5})"/,
      source: greenbone('secpod_smartermail_detect'),
      sample: ['var stProductVersion = "100.0.6919";', '100.0.6919'],
    },
    markup(/var stProductBuild = "/, 'var stProductBuild = "6919 (Dec 11, 2018)";', PASTED),
  ),
  mail(
    'MDaemon',
    'A mail server for Windows.',
    'mdaemon.com',
    { cpe: 'mdaemon:mdaemon altn:mdaemon', os: 'Windows' },
    banner(/\bMDaemon (\d[\d.]{0,10})/, 'foo.bar ESMTP MDaemon 3.5.7 ready', RECOG),
  ),
  mail(
    'Kerio Connect',
    "GFI's mail server.",
    'www.gfi.com',
    { cpe: 'gfi:kerio_connect' },
    banner(/\bKerio Connect (\d[\d.]{0,10})/, 'foo.bar Kerio Connect 9.2.5 patch 3 ESMTP ready', RECOG),
    token('Kerio Connect', 'Kerio Connect 9.2.12 patch 1', RECOG),
  ),
  mail(
    'HCL Domino',
    'A mail and application server, formerly Lotus Domino.',
    'www.hcl-software.com/domino',
    { cpe: 'hcltech:domino ibm:domino' },
    server(/^Lotus-Domino(?:\/(?:Release-)?(\d[\d.]{0,10}))?/, 'Lotus-Domino/5.0.8', RECOG),
    banner(
      /\((?:HCL|IBM|Lotus) Domino Release (\d[\d.]{0,10})/,
      'ESMTP Service (Lotus Domino Release 7.0) ready at Thu, 30 Nov 2017 17:00:41 +0800',
      RECOG,
    ),
  ),
  mail(
    'Horde',
    'Webmail and groupware.',
    'www.horde.org',
    { cpe: 'horde:groupware' },
    cookie(/^horde_secret_key$/, 'horde_secret_key', "Debian's php-horde-core 2.31.18"),
  ),

  network(
    'BIND',
    'A DNS server.',
    'www.isc.org/bind',
    { cpe: 'isc:bind', parts: 3, package: 'bind', assigners: { products: ['BIND 9'] } },
    stated('BIND', '9.18.28'),
  ),
  network(
    'dnsmasq',
    'A small DNS forwarder and DHCP server.',
    'dnsmasq.org',
    { cpe: 'thekelleys:dnsmasq', package: 'dnsmasq' },
    stated('dnsmasq', '2.90'),
    banner(/^dnsmasq-([\d.]{1,8})/, 'dnsmasq-2.15-OpenDNS-1', RECOG),
  ),
  network(
    'Unbound',
    'A DNS resolver.',
    'nlnetlabs.nl/projects/unbound',
    { cpe: 'nlnetlabs:unbound', package: 'unbound' },
    stated('Unbound', '1.21.0'),
    banner(/^unbound ([\d.]{1,10})/, 'unbound 1.4.22', RECOG),
  ),
  network(
    'PowerDNS',
    'An authoritative DNS server.',
    'www.powerdns.com',
    { cpe: 'powerdns:authoritative_server powerdns:authoritative' },
    banner(/^PowerDNS Authoritative Server ([\d.]{1,10})/, 'PowerDNS Authoritative Server 4.0.0', RECOG),
  ),
  network(
    'ntpd',
    'The reference time server.',
    'www.ntp.org',
    { cpe: 'ntp:ntp' },
    banner(
      /\bntpd (\d\.\d{1,2}\.\d{1,2}(?:p\d{1,3})?)/,
      'version="ntpd 4.2.0-r Fri Feb  5 15:18:30 EST 2010 (1)",',
      RECOG,
    ),
  ),
  network(
    'OpenLDAP',
    'A directory server.',
    'www.openldap.org',
    { cpe: 'openldap:openldap', package: 'openldap' },
    stated('OpenLDAP', '2.6.8'),
  ),
  network(
    'MiniUPnPd',
    'The UPnP service of many routers.',
    'miniupnp.tuxfamily.org',
    { cpe: 'miniupnp_project:miniupnpd' },
    banner(/\bMiniUPnPd\/([\d.]{1,8})/i, 'Linux/2.4.21 UPnP/1.0 miniupnpd/1.0', RECOG),
  ),
  network(
    'OpenSSL',
    'A TLS and cryptography library.',
    'www.openssl.org',
    { cpe: 'openssl:openssl', parts: 3, package: 'openssl', lifecycle: 'openssl' },
    token('OpenSSL', 'OpenSSL/0.9.6c', RECOG),
  ),
];
