import { QTS } from '../numbering/makers.ts';
import { banner, cookie, header, inCategory, link, markup, server, title, titled } from './entry.ts';
import { greenbone, type Reading, SHOWN } from './reading.ts';
import { GREENBONE, PASTED, RECOG, RECORDED, SAVED_PAGE, SIGNATURE_ONLY } from './sources.ts';

const router = inCategory('device', { device: 'Router', isSystem: true });
const storage = inCategory('device', { device: 'Storage', isSystem: true });
const device = inCategory('device');

const kaceVersion = (name: string, sample: string): Reading => ({
  paths: [SHOWN],
  pattern: /^(\d[\d.]{2,15})/,
  in: `header:${name}`,
  source: greenbone('gb_quest_kace_sma_http_detect'),
  sample: [sample, sample],
});

export const devices = [
  router(
    'Cisco IOS',
    'The system of Cisco routers and switches.',
    'www.cisco.com',
    { cpe: 'cisco:ios' },
    server(/^cisco-IOS/, 'cisco-IOS', RECOG),
    header('www-authenticate', /realm="level[_ ]15/, 'Basic realm="level_15_access"', RECOG),
  ),
  router(
    'Cisco IOS XE',
    'The Linux-based system of Cisco routers and switches.',
    'www.cisco.com',
    { cpe: 'cisco:ios_xe' },
    markup(
      /<script>window\.onload=function\(\)\{ url ?='\/webui'/,
      "<script>window.onload=function(){ url ='/webui';window.location.href=url;}</script>",
      PASTED,
    ),
  ),
  router(
    'Cisco SD-WAN Manager',
    'The controller of Cisco SD-WAN, formerly vManage.',
    'www.cisco.com',
    { cpe: 'cisco:catalyst_sd-wan_manager', isSystem: false, device: 'Management appliance' },
    title(/^(?:Cisco|Viptela) (?:vManage|Catalyst SD-WAN)$/, 'Cisco vManage', RECOG),
  ),
  router(
    'MikroTik RouterOS',
    'The system of MikroTik routers.',
    'mikrotik.com',
    { cpe: 'mikrotik:routeros' },
    markup(/<h1>RouterOS v([\d.]{1,12})<\/h1>/, '<h1>RouterOS v6.34.6</h1>', GREENBONE),
    banner(/FTP server \(MikroTik ([\d.]{1,12})\)/, 'example.com FTP server (MikroTik 6.18) ready', RECOG),
    banner(/^SSH-2\.0-ROSSSH/, 'SSH-2.0-ROSSSH', RECOG),
  ),
  router(
    'DrayTek Vigor',
    'Routers for small offices.',
    'www.draytek.com',
    {},
    titled('Vigor Login Page', RECOG),
    banner(/^SSH-2\.0-DraySSH/, 'SSH-2.0-DraySSH_2.0', RECOG),
  ),
  router(
    'D-Link router',
    'Routers for homes and small offices.',
    'www.dlink.com',
    {},
    server(/\bDIR-\d{3}\w{0,3} Ver /, 'Linux, STUNNEL/1.0, DIR-850L Ver 1.09', RECOG),
  ),
  router(
    'NETGEAR router',
    'Routers for homes and small offices.',
    'www.netgear.com',
    {},
    header('www-authenticate', /realm="NETGEAR /, 'Basic realm="NETGEAR Orbi-micro"', RECOG),
  ),
  router(
    'TP-Link router',
    'Routers for homes and small offices.',
    'www.tp-link.com',
    {},
    header(
      'www-authenticate',
      /realm="TP-LINK (?!IP-Camera)/i,
      'Basic realm="TP-LINK Wireless N Router WR841N"',
      RECOG,
    ),
  ),
  router(
    'OpenWrt',
    'Linux for routers.',
    'openwrt.org',
    { cpe: 'openwrt:openwrt' },
    link(/\/luci-static\//, '/luci-static/bootstrap/cascade.css', SAVED_PAGE),
  ),
  router(
    'Ubiquiti UniFi',
    'The controller of Ubiquiti networks.',
    'ui.com',
    { cpe: 'ui:unifi_network_application', isSystem: false },
    title(/^UniFi (?:Network|OS)$/, 'UniFi Network', RECOG),
  ),

  storage(
    'QNAP QTS',
    'The system of QNAP storage devices.',
    'www.qnap.com',
    { cpe: 'qnap:qts', numbering: QTS },
    markup(/\/cgi-bin\/QTS\.cgi\?count=/, '/cgi-bin/QTS.cgi?count=', SIGNATURE_ONLY),
    markup(
      /redirect_suffix = "\/redirect\.html\?count="/,
      'redirect_suffix = "/redirect.html?count="+Math.random();',
      "another scanner's comments",
    ),
    title(/^(?:Welcome to )?QNAP Turbo NAS$/i, 'Welcome to QNAP Turbo NAS', SIGNATURE_ONLY),
    {
      paths: ['/cgi-bin/authLogin.cgi'],
      pattern:
        /<version><!\[CDATA\[(\d\.\d{1,2}\.\d{1,2})\]\]><\/version>(?:\s{0,20}<number><!\[CDATA\[(\d{1,4})\]\])?/,
      parts: 4,
      source: greenbone('gb_qnap_nas_http_detect'),
      sample: [
        '<version><![CDATA[4.4.1]]></version>\n<number><![CDATA[1448]]></number>\n<build><![CDATA[20191206]]></build>',
        '4.4.1.1448',
      ],
    },
  ),
  storage(
    'Synology DSM',
    'The system of Synology storage devices.',
    'www.synology.com',
    { cpe: 'synology:diskstation_manager' },
    // Its spaces are non-breaking, unlike those in the title of an article.
    title(/Synology\u00A0(?:Disk|Rack)Station$/, 'DS218\u00A0-\u00A0Synology\u00A0DiskStation', RECOG),
    title(/-\u00A0Synology\u00A0NAS$/, '-\u00A0Synology\u00A0NAS', PASTED),
  ),
  storage(
    'MinIO',
    'Object storage with the interface of S3.',
    'min.io',
    { cpe: 'minio:minio', isSystem: false },
    server(/^MinIO/, 'MinIO Console', RECORDED),
  ),

  device(
    'Hikvision camera',
    'Network cameras and recorders.',
    'www.hikvision.com',
    { device: 'Camera' },
    server(/^(?:Hikvision|DNVRS|DVRDVS)-Webs$/, 'Hikvision-Webs', RECOG),
  ),
  device(
    'Dahua camera',
    'Network cameras and recorders.',
    'www.dahuasecurity.com',
    { device: 'Camera' },
    link(/\/jsBase\/widget\/js\//, '/jsBase/widget/js/jquery.ui.core.js', PASTED),
  ),
  device(
    'HPE iLO',
    'The management controller of HPE servers.',
    'www.hpe.com',
    { cpe: 'hp:integrated_lights-out_firmware', isSystem: true, device: 'Management controller' },
    server(/^HPE?-iLO-Server/, 'HP-iLO-Server/1.30', RECOG),
  ),
  device(
    'Dell iDRAC',
    'The management controller of Dell servers.',
    'www.dell.com',
    { device: 'Management controller' },
    link(/\/restgui\/start\.html/, '/restgui/start.html', 'an address that a user published'),
  ),
  device(
    'CUPS',
    'The printing service of Unix systems.',
    'openprinting.github.io/cups',
    { cpe: 'openprinting:cups apple:cups', parts: 3, package: 'cups' },
    title(/^Home - CUPS ([\d.]{1,12})/, 'Home - CUPS 2.3.1', RECOG),
    server(/^CUPS\//, 'CUPS/1.7 IPP/2.1', RECOG),
  ),
  device(
    'Mitel MiCollab',
    "Mitel's telephony and conferencing server.",
    'www.mitel.com',
    { cpe: 'mitel:micollab', device: 'Telephony' },
    titled('MiCollab End User Portal', SIGNATURE_ONLY),
  ),
  device(
    'FreePBX',
    'A web console for the Asterisk telephone exchange.',
    'www.freepbx.org',
    { cpe: 'sangoma:freepbx', device: 'Telephony' },
    titled('FreePBX Administration', PASTED),
    {
      paths: [SHOWN, '/admin/config.php'],
      // A module's files carry the module's version.
      pattern:
        /(?:assets\/(?:css|js)\/[\w./-]{1,80}\?load_version=|\bFreePBX )(\d{1,2}(?:\.\d{1,3}){2,3})(?:["']| is licensed)/,
      source: greenbone('gb_freepbx_http_detect'),
      sample: ['href="assets/css/bootstrap-3.3.7.min.css?load_version=16.0.40.7" rel="stylesheet"', '16.0.40.7'],
    },
  ),
  device(
    'Cisco Identity Services Engine',
    "Cisco's network access control.",
    'www.cisco.com',
    { cpe: 'cisco:identity_services_engine', category: 'identity' },
    titled('Identity Services Engine', SIGNATURE_ONLY),
  ),
  device(
    'Barracuda Email Security Gateway',
    'A mail filtering appliance.',
    'www.barracuda.com',
    { category: 'mail', device: 'Mail gateway' },
    title(
      /^Barracuda (?:Email Security Gateway|Spam (?:& Virus )?Firewall)(?:: Welcome)?$/,
      'Barracuda Spam & Virus Firewall: Welcome',
      SIGNATURE_ONLY,
    ),
  ),
  device(
    'Quest KACE',
    'An appliance that manages endpoints.',
    'www.quest.com/kace',
    { cpe: 'quest:kace_systems_management_appliance', category: 'management' },
    // The deployment appliance, K2000, is another product, and sends the same headers.
    header('x-kace-appliance', /^k1000$/i, 'K1000', GREENBONE),
    header('x-dellkace-appliance', /^k1000$/i, 'k1000', GREENBONE),
    cookie(/^kboxid$/, 'kboxid', 'a request that a user published'),
    kaceVersion('x-kace-version', '8.1.108'),
    kaceVersion('x-dellkace-version', '6.4.120756'),
  ),
];
