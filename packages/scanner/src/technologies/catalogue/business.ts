import { counted, patchedInPlace } from '../numbering/numbering.ts';
import { cookie, header, inCategory, link, markup, server, stated, title, titled } from './entry.ts';
import { greenbone, nuclei, SHOWN } from './reading.ts';
import { GREENBONE, ITS_SOURCE, PASTED, RECOG, RECORDED, SAVED_PAGE, SIGNATURE_ONLY } from './sources.ts';

const management = inCategory('management');
const business = inCategory('business');
const identity = inCategory('identity');

export const businessSoftware = [
  management(
    'Ivanti EPMM',
    'Mobile device management, formerly MobileIron Core.',
    'www.ivanti.com',
    { cpe: 'ivanti:endpoint_manager_mobile mobileiron:core ivanti:mobileiron', numbering: counted(4) },
    link(/\/mifs\//, '/mifs/css/ui.login.css?11.2', "another scanner's comments"),
    {
      paths: [SHOWN, '/mifs/user/login.jsp'],
      pattern: /\/mifs\/(?:css|scripts)\/[\w./-]{1,60}\?(\d{1,2}(?:\.\d{1,2}){1,3})["']/,
      parts: 4,
      source: "WhatWeb's plugin mobileiron-mdm, and OpenKAT's check for CVE-2023-35078",
      sample: ['<link href="/mifs/css/ui.login.css?11.2" rel="stylesheet"', '11.2.x'],
    },
  ),
  management(
    'Fortinet FortiClient EMS',
    'The manager of FortiClient endpoints.',
    'www.fortinet.com',
    { cpe: 'fortinet:forticlient_enterprise_management_server fortinet:forticlientems' },
    title(/^FortiClient Endpoint Management Server/, 'FortiClient Endpoint Management Server', SIGNATURE_ONLY),
    {
      paths: [SHOWN, '/signin'],
      pattern: /VERSION_FULL\\u0022: \\u0022(\d\.\d{1,2}\.\d{1,2})/,
      source: nuclei('forticlientems-panel'),
      sample: ['\\u0022VERSION_FULL\\u0022: \\u00227.2.2.0879\\u0022', '7.2.2'],
    },
  ),
  management(
    'ManageEngine ServiceDesk Plus',
    'A help desk.',
    'www.manageengine.com',
    { cpe: 'zohocorp:manageengine_servicedesk_plus', assigners: { vendors: ['Zoho'] }, numbering: counted(3) },
    titled('ManageEngine ServiceDesk Plus', RECOG),
    cookie(/^SDPSESSIONID$/, 'SDPSESSIONID', 'a request that a user published'),
    {
      paths: [SHOWN],
      pattern: /\/(?:loginstyle\.css|Login\.js)\?(\d{4,5})\b/i,
      spell: ([build = '']) => `${build.slice(0, -3)}.${build.at(-3)}.${build}`,
      source: greenbone('gb_manageengine_servicedesk_plus_http_detect'),
      sample: ['<link href="/style/loginstyle.css?14103" rel="stylesheet">', '14.1.14103'],
    },
  ),
  management(
    'ManageEngine Endpoint Central',
    'Endpoint management, formerly Desktop Central.',
    'www.manageengine.com',
    { cpe: 'zohocorp:manageengine_endpoint_central zohocorp:manageengine_desktop_central' },
    cookie(/^(?:DC|UEM)JSESSIONID$/, 'DCJSESSIONID', 'a request that a user published'),
  ),
  management(
    'SolarWinds Web Help Desk',
    'A help desk.',
    'www.solarwinds.com/web-help-desk',
    { cpe: 'solarwinds:web_help_desk' },
    link(/\/helpdesk\/WebObjects\/Helpdesk\.woa/, '/helpdesk/WebObjects/Helpdesk.woa/ajax/', SAVED_PAGE),
  ),
  management(
    'SysAid',
    'A help desk.',
    'www.sysaid.com',
    { cpe: 'sysaid:sysaid sysaid:sysaid_on-premises' },
    titled('SysAid Help Desk Software', GREENBONE),
    {
      paths: ['/errorInSignUp.htm'],
      pattern: /master\.css\?v(\d{1,2}\.\d{1,2}\.\d{1,2})/,
      source: greenbone('gb_sysaid_help_desk_http_detect'),
      sample: ['<link href="css/master.css?v16.3.30b01" rel="stylesheet" type="text/css"/>', '16.3.30'],
    },
  ),
  management(
    'GLPI',
    'A help desk and asset register.',
    'glpi-project.org',
    { cpe: 'glpi-project:glpi' },
    cookie(/^glpi_[0-9a-f]{32}/, 'glpi_76c35e3f7f6168a97d542f6bd597b600', PASTED),
  ),
  management(
    'Kaseya VSA',
    'Remote management of endpoints.',
    'www.kaseya.com',
    { cpe: 'kaseya:vsa kaseya:vsa_server kaseya:virtual_system_administrator' },
    link(/\/vsapres\/web20\//i, '/vsapres/web20/core/login.aspx', 'an address that a user published'),
    {
      paths: [SHOWN, '/vsapres/web20/core/login.aspx'],
      pattern: /PatchLevelItem[^<]{1,100}<br \/>\s{0,100}<span>(\d{1,2}(?:\.\d{1,3}){2,3})</,
      source: greenbone('gb_kaseya_vsa_detect'),
      sample: [
        '<li id="loginSystemStatusControl_PatchLevelItem">\n Patch Level\n <br />\n <span>9.3.0.11</span>',
        '9.3.0.11',
      ],
    },
    {
      // For a server whose patch level is "None".
      paths: [SHOWN, '/vsapres/web20/core/login.aspx'],
      pattern: /SystemVersionItem[^<]{1,100}<br \/>\s{0,100}<span>(\d{1,2}(?:\.\d{1,3}){2,3})</,
      source: greenbone('gb_kaseya_vsa_detect'),
      sample: [
        '<li id="loginSystemStatusControl_SystemVersionItem">\n Versione sistema\n <br />\n <span>9.3.0.4</span>',
        '9.3.0.4',
      ],
    },
  ),
  management(
    'N-able N-central',
    'Remote management of endpoints.',
    'www.n-able.com',
    { cpe: 'n-able:n-central' },
    title(/^N-central Login/, 'N-central Login Redirect', RECOG),
  ),
  management(
    'PaperCut',
    'Print management.',
    'www.papercut.com',
    { cpe: 'papercut:papercut_mf papercut:papercut_ng' },
    title(/^PaperCut Login/, 'PaperCut Login for Foo Bar', RECOG),
  ),
  management(
    'Veeam Backup Enterprise Manager',
    'The web console of Veeam backups.',
    'www.veeam.com',
    { cpe: 'veeam:veeam_backup_&_replication', numbering: counted(4) },
    title(/^Veeam Backup Enterprise Manager/, 'Veeam Backup Enterprise Manager : Login', SIGNATURE_ONLY),
    {
      paths: [SHOWN, '/login.aspx'],
      pattern: /(?:favicon\.ico|app\.min\.js)\?v=(\d{1,2}\.\d\.\d)\b/,
      parts: 4,
      source: greenbone('gb_veeam_backup_replication_detect_http'),
      sample: ['<link rel="icon" href="favicon.ico?v=11.0.0">', '11.0.0.x'],
    },
  ),
  management(
    'Commvault Command Center',
    'The web console of Commvault backups.',
    'www.commvault.com',
    { cpe: 'commvault:commvault' },
    server(/^Commvault WebServer/, 'Commvault WebServer', SIGNATURE_ONLY),
  ),
  management(
    'cPanel',
    'A control panel for web hosting.',
    'cpanel.net',
    { cpe: 'cpanel:cpanel' },
    // NVD drops the leading 11 from later releases, so only the earlier ones can be compared.
    server(/^cpsrvd(?:\/(11\.[1-4]\d\.[\d.]{1,8}))?/, 'cpsrvd/11.44.3.0', RECOG),
    cookie(/^(?:cp|whostmgr)session$/, 'whostmgrsession', PASTED),
  ),
  management(
    'Plesk',
    'A control panel for web hosting.',
    'www.plesk.com',
    { cpe: 'plesk:plesk' },
    header('x-powered-by', /\bPlesk(?:Lin|Win)\b/, 'PleskLin', GREENBONE),
    server(/^sw-cp-server$/, 'sw-cp-server', RECOG),
  ),
  management(
    'Control Web Panel',
    'A control panel for web hosting.',
    'control-webpanel.com',
    { cpe: 'control-webpanel:webpanel' },
    server(/^cwpsrv/, 'cwpsrv', RECOG),
  ),
  management(
    'CyberPanel',
    'A control panel for web hosting.',
    'cyberpanel.net',
    { cpe: 'cyberpanel:cyberpanel' },
    titled('Login - CyberPanel', ITS_SOURCE),
  ),
  management(
    'Webmin',
    'A web console for Unix administration.',
    'webmin.com',
    { cpe: 'webmin:webmin' },
    // Old releases all say 0.01.
    server(/^MiniServ\/(?:0\.01\b|([\d.]{3,8}))/, 'MiniServ/1.890', PASTED),
  ),
  management(
    'Usermin',
    'A web console for the users of a Unix server.',
    'webmin.com/usermin',
    { cpe: 'webmin:usermin', mistakenFor: 'Webmin' },
    titled('Login to Usermin', GREENBONE),
  ),

  business(
    'Oracle E-Business Suite',
    "Oracle's business applications.",
    'www.oracle.com/applications/ebusiness',
    {
      cpe: 'oracle:e-business_suite oracle:concurrent_processing oracle:configurator',
      numbering: patchedInPlace(counted(3)),
    },
    link(/\/OA_HTML\//, '/OA_HTML/cabo/oajsLibs/oafcoreR121.js', GREENBONE),
    {
      paths: [SHOWN, '/OA_HTML/FrmReportData'],
      pattern: /\/OA_HTML\/cabo\/jsLibs\/Common(12)_(\d)_(\d{1,2})_/,
      source: greenbone('gb_oracle_ebusiness_suite_http_detect'),
      sample: ['<script src="/OA_HTML/cabo/jsLibs/Common12_2_11_0_0.js">', '12.2.11'],
    },
  ),
  business(
    'Oracle PeopleSoft',
    "Oracle's personnel and finance applications.",
    'www.oracle.com/applications/peoplesoft',
    { cpe: 'oracle:peoplesoft_enterprise_peopletools' },
    cookie(/-PORTAL-PSJSESSIONID$/, 'p1hre2-8250-PORTAL-PSJSESSIONID', 'a request that a user published'),
  ),
  business(
    'Apache OFBiz',
    'An open suite of business applications.',
    'ofbiz.apache.org',
    { cpe: 'apache:ofbiz' },
    cookie(/^OFBiz\.Visitor$/, 'OFBiz.Visitor', PASTED),
  ),
  business(
    'Odoo',
    'An open suite of business applications.',
    'www.odoo.com',
    { cpe: 'odoo:odoo' },
    markup(
      /<script id="web\.layout\.odooscript"/,
      '<script id="web.layout.odooscript" type="text/javascript">',
      SAVED_PAGE,
    ),
  ),
  business(
    'ServiceNow',
    'Hosted IT workflows.',
    'www.servicenow.com',
    { cpe: 'servicenow:servicenow' },
    cookie(/^glide_user_route$/, 'glide_user_route', PASTED),
  ),
  business(
    'SugarCRM',
    'Customer relationship management.',
    'www.sugarcrm.com',
    { cpe: 'sugarcrm:sugarcrm' },
    // Its cookie `sugar_user_theme` is no sign, since SuiteCRM sets it too.
    titled('SugarCRM', ITS_SOURCE),
    link(/\/sidecar\/minified\/sidecar\.min\.js/, '/sidecar/minified/sidecar.min.js', ITS_SOURCE),
  ),
  business(
    'Mirth Connect',
    'An integration engine for health care.',
    'www.nextgen.com',
    { cpe: 'nextgen:mirth_connect' },
    titled('Mirth Connect Administrator', PASTED),
  ),

  identity(
    'Keycloak',
    'Single sign-on.',
    'www.keycloak.org',
    { cpe: 'redhat:keycloak' },
    cookie(/^KC_RESTART$/, 'KC_RESTART', PASTED),
    title(/^(?:Welcome to Keycloak|Keycloak Administration (?:Console|UI))$/, 'Welcome to Keycloak', GREENBONE),
  ),
  identity(
    'Microsoft AD FS',
    'Single sign-on for Active Directory.',
    'learn.microsoft.com/windows-server/identity',
    { os: 'Windows' },
    link(/^\/adfs\/(?:ls|portal)\//, '/adfs/portal/css/style.css', SAVED_PAGE),
  ),
  identity(
    'ManageEngine ADSelfService Plus',
    'Password resets for Active Directory.',
    'www.manageengine.com',
    { cpe: 'zohocorp:manageengine_adselfservice_plus' },
    cookie(/^JSESSIONIDADSSP$/, 'JSESSIONIDADSSP', RECOG),
  ),
  identity(
    'WSO2 Carbon',
    "The platform beneath WSO2's identity and API servers.",
    'wso2.com',
    { cpe: 'wso2:carbon' },
    server(/^WSO2 Carbon Server/, 'WSO2 Carbon Server', RECOG),
  ),
  identity(
    'HashiCorp Vault',
    'A store for secrets.',
    'www.vaultproject.io',
    { cpe: 'hashicorp:vault' },
    markup(/name="vault\/config\/environment"/, '<meta name="vault/config/environment"', SIGNATURE_ONLY),
    markup(/<h1>Vault UI is not available/, '<h1>Vault UI is not available in this binary.</h1>', RECORDED),
    stated('Vault', '1.17.5'),
    {
      paths: ['/v1/sys/seal-status'],
      pattern: /"sealed":(?:true|false),[^}]{0,200}?"version":"(\d\.\d{1,2}\.\d{1,3})/,
      source: "Vault's API manual, /sys/seal-status",
      sample: ['{"type":"shamir","initialized":false,"sealed":true,"t":0,"n":0,"nonce":"","version":"2.0.1"}', '2.0.1'],
    },
  ),
];
