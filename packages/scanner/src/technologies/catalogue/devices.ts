import { QTS } from '../numbering/makers.ts';
import { banner, cookie, header, inCategory, link, markup, server, title, titled } from './entry.ts';
import { greenbone, SHOWN } from './reading.ts';

const router = inCategory('device', { device: 'Router', isSystem: true });
const storage = inCategory('device', { device: 'Storage', isSystem: true });
const device = inCategory('device');

export const devices = [
  router(
    'Cisco IOS',
    'The system of Cisco routers and switches.',
    'www.cisco.com',
    { cpe: 'cisco:ios' },
    server(/^cisco-IOS/, 'cisco-IOS'),
    header('www-authenticate', /realm="level[_ ]15/, 'Basic realm="level_15_access"'),
  ),
  router(
    'Cisco IOS XE',
    'The Linux-based system of Cisco routers and switches.',
    'www.cisco.com',
    { cpe: 'cisco:ios_xe' },
    markup(
      /<script>window\.onload=function\(\)\{ url ?='\/webui'/,
      "<script>window.onload=function(){ url ='/webui';window.location.href=url;}</script>",
    ),
  ),
  router(
    'Cisco SD-WAN Manager',
    'The controller of Cisco SD-WAN, formerly vManage.',
    'www.cisco.com',
    { cpe: 'cisco:catalyst_sd-wan_manager', isSystem: false, device: 'Management appliance' },
    title(/^(?:Cisco|Viptela) (?:vManage|Catalyst SD-WAN)$/, 'Cisco vManage'),
  ),
  router(
    'MikroTik RouterOS',
    'The system of MikroTik routers.',
    'mikrotik.com',
    { cpe: 'mikrotik:routeros' },
    markup(/<h1>RouterOS v([\d.]{1,12})<\/h1>/, '<h1>RouterOS v6.34.6</h1>'),
    banner(/FTP server \(MikroTik ([\d.]{1,12})\)/, 'example.com FTP server (MikroTik 6.18) ready'),
    banner(/^SSH-2\.0-ROSSSH/, 'SSH-2.0-ROSSSH'),
  ),
  router(
    'DrayTek Vigor',
    'Routers for small offices.',
    'www.draytek.com',
    {},
    titled('Vigor Login Page'),
    banner(/^SSH-2\.0-DraySSH/, 'SSH-2.0-DraySSH_2.0'),
  ),
  router(
    'D-Link router',
    'Routers for homes and small offices.',
    'www.dlink.com',
    {},
    server(/\bDIR-\d{3}\w{0,3} Ver /, 'Linux, STUNNEL/1.0, DIR-850L Ver 1.09'),
  ),
  router(
    'NETGEAR router',
    'Routers for homes and small offices.',
    'www.netgear.com',
    {},
    header('www-authenticate', /realm="NETGEAR /, 'Basic realm="NETGEAR Orbi-micro"'),
  ),
  router(
    'TP-Link router',
    'Routers for homes and small offices.',
    'www.tp-link.com',
    {},
    header('www-authenticate', /realm="TP-LINK /i, 'Basic realm="TP-LINK IP-Camera"'),
  ),
  router(
    'OpenWrt',
    'Linux for routers.',
    'openwrt.org',
    { cpe: 'openwrt:openwrt' },
    link(/\/luci-static\//, '/luci-static/bootstrap/cascade.css'),
  ),
  router(
    'Ubiquiti UniFi',
    'The controller of Ubiquiti networks.',
    'ui.com',
    { cpe: 'ui:unifi_network_application', isSystem: false },
    title(/^UniFi (?:Network|OS)$/, 'UniFi Network'),
  ),

  storage(
    'QNAP QTS',
    'The system of QNAP storage devices.',
    'www.qnap.com',
    { cpe: 'qnap:qts', numbering: QTS },
    markup(/\/cgi-bin\/QTS\.cgi\?count=/, 'location.href="/cgi-bin/QTS.cgi?count=1"'),
    title(/^(?:Welcome to )?QNAP Turbo NAS$/i, 'Welcome to QNAP Turbo NAS'),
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
    title(/Synology\s(?:Disk|Rack)Station$/, 'files - Synology DiskStation'),
  ),
  storage(
    'MinIO',
    'Object storage with the interface of S3.',
    'min.io',
    { cpe: 'minio:minio', isSystem: false },
    server(/^MinIO/, 'MinIO'),
  ),

  device(
    'Hikvision camera',
    'Network cameras and recorders.',
    'www.hikvision.com',
    { device: 'Camera' },
    server(/^(?:Hikvision|DNVRS|DVRDVS)-Webs$/, 'Hikvision-Webs'),
  ),
  device(
    'Dahua camera',
    'Network cameras and recorders.',
    'www.dahuasecurity.com',
    { device: 'Camera' },
    link(/\/jsBase\/widget\/js\/dui\./, '/jsBase/widget/js/dui.tab.js'),
  ),
  device(
    'HPE iLO',
    'The management controller of HPE servers.',
    'www.hpe.com',
    { cpe: 'hp:integrated_lights-out_firmware', isSystem: true, device: 'Management controller' },
    server(/^HPE?-iLO-Server/, 'HP-iLO-Server/1.30'),
  ),
  device(
    'Dell iDRAC',
    'The management controller of Dell servers.',
    'www.dell.com',
    { device: 'Management controller' },
    link(/\/restgui\/start\.html/, '/restgui/start.html'),
  ),
  device(
    'CUPS',
    'The printing service of Unix systems.',
    'openprinting.github.io/cups',
    { cpe: 'openprinting:cups apple:cups', parts: 3, package: 'cups' },
    title(/^Home - CUPS ([\d.]{1,12})/, 'Home - CUPS 2.3.1'),
    server(/^CUPS\//, 'CUPS/1.7 IPP/2.1'),
  ),
  device(
    'Mitel MiCollab',
    "Mitel's telephony and conferencing server.",
    'www.mitel.com',
    { cpe: 'mitel:micollab', device: 'Telephony' },
    titled('MiCollab End User Portal'),
  ),
  device(
    'FreePBX',
    'A web console for the Asterisk telephone exchange.',
    'www.freepbx.org',
    { cpe: 'sangoma:freepbx', device: 'Telephony' },
    titled('FreePBX Administration'),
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
    titled('Identity Services Engine'),
  ),
  device(
    'Barracuda Email Security Gateway',
    'A mail filtering appliance.',
    'www.barracuda.com',
    { category: 'mail', device: 'Mail gateway' },
    title(/^Barracuda Email Security Gateway/, 'Barracuda Email Security Gateway: Welcome'),
  ),
  device(
    'Quest KACE',
    'An appliance that manages endpoints.',
    'www.quest.com/kace',
    { cpe: 'quest:kace_systems_management_appliance', category: 'management' },
    header('x-kace-version', /^([\d.]{1,16})/, '8.1.108'),
    cookie(/^kboxid$/, 'kboxid'),
  ),
];
