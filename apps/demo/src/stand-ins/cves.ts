import type { LabCve } from '@foreshore/lab';

type Row = [
  id: string,
  score: number,
  epss: number,
  cwe: number,
  range: Partial<LabCve>,
  description: string,
  kev?: string,
];

const of = (product: string, ...rows: Row[]): LabCve[] =>
  rows.map(([id, score, epss, cwe, range, description, kevName]) => ({
    id,
    product,
    score,
    epss,
    cwe,
    description,
    isKev: kevName !== undefined,
    kevName,
    euvd: id.replace(/^CVE-(\d+)-/, 'EUVD-$1-900'),
    ...range,
  }));

/** Published CVEs in our own words. The ranges are simplified, and the EPSS scores and EUVD ids are sample values. */
// oxfmt-ignore
export const CVES: LabCve[] = [
  ...of('apache:http_server',
    ['CVE-2021-41773', 9.8, 0.944, 22, { from: '2.4.49', below: '2.4.50' }, 'A crafted path reads files outside the document root, and runs them where CGI is on.', 'Apache HTTP Server Path Traversal Vulnerability'],
    ['CVE-2021-42013', 9.8, 0.941, 22, { from: '2.4.49', below: '2.4.51' }, 'Encoding a path twice gets past the fix for the earlier path traversal.', 'Apache HTTP Server Path Traversal Vulnerability'],
    ['CVE-2021-44790', 9.8, 0.79, 787, { below: '2.4.52' }, "A crafted request body overflows a buffer in mod_lua's multipart parser."],
    ['CVE-2023-25690', 9.8, 0.67, 444, { from: '2.4.0', below: '2.4.56' }, 'Some proxy rewrite rules let a request be smuggled to the server behind.'],
    ['CVE-2023-31122', 7.5, 0.004, 125, { below: '2.4.58' }, 'mod_macro reads beyond the end of a buffer.']),
  ...of('f5:nginx',
    ['CVE-2021-23017', 7.7, 0.76, 193, { from: '0.6.18', below: '1.20.1' }, 'A forged DNS reply makes the resolver overwrite one byte of memory.']),
  ...of('openbsd:openssh',
    ['CVE-2024-6387', 8.1, 0.56, 362, { from: '8.5', below: '9.8' }, "A race in the server's signal handler can let anyone run code as root."],
    ['CVE-2023-48795', 5.9, 0.61, 354, { below: '9.6' }, 'Someone on the path can drop the first messages of a session, and so weaken it.'],
    ['CVE-2018-15473', 5.3, 0.9, 362, { through: '7.7' }, 'The reply to a malformed login tells whether the user exists.']),
  ...of('jenkins:jenkins',
    ['CVE-2024-23897', 9.8, 0.945, 22, { below: '2.442' }, 'The command line parser reads any file on the controller for anyone who names it.', 'Jenkins Command Line Interface Path Traversal Vulnerability']),
  ...of('grafana:grafana',
    ['CVE-2021-43798', 7.5, 0.943, 22, { from: '8.2.0', below: '8.2.7' }, "A plugin's address can be made to lead to any file on the server.", 'Grafana Path Traversal Vulnerability']),
  ...of('exim:exim',
    ['CVE-2019-10149', 9.8, 0.939, 78, { from: '4.87', through: '4.91' }, "A command in a recipient's address is run as root.", 'Exim Improper Input Validation Vulnerability'],
    ['CVE-2019-15846', 9.8, 0.64, 787, { below: '4.92.2' }, 'A server name that ends in a backslash lets anyone run code as root.']),
  ...of('apache:tomcat',
    ['CVE-2025-24813', 9.8, 0.94, 502, { from: '9.0.0', below: '9.0.99' }, 'Where the default servlet may write, a partial PUT can plant a session that runs code.', 'Apache Tomcat Path Equivalence Vulnerability'],
    ['CVE-2020-13935', 7.5, 0.91, 835, { from: '9.0.0', below: '9.0.37' }, 'A WebSocket frame with a wrong length starts an endless loop.']),
  ...of('atlassian:confluence_server',
    ['CVE-2023-22515', 9.8, 0.943, 20, { from: '8.0.0', below: '8.3.3' }, 'Anyone can run the set-up again and make themselves an administrator.', 'Atlassian Confluence Broken Access Control Vulnerability']),
  ...of('php:php',
    ['CVE-2019-11043', 9.8, 0.94, 787, { from: '7.3.0', below: '7.3.11' }, 'In some FPM set-ups a crafted path writes past a buffer, and runs code.', 'PHP FastCGI Process Manager Buffer Overflow Vulnerability']),
  ...of('wordpress:wordpress',
    ['CVE-2022-21661', 7.5, 0.9, 89, { below: '5.8.3' }, 'WP_Query lets some plugins and themes pass on SQL from a visitor.'],
    ['CVE-2022-21662', 5.4, 0.14, 79, { below: '5.8.3' }, "An author can store a script in a post's slug."]),
  ...of('jquery:jquery',
    ['CVE-2020-11022', 6.1, 0.22, 79, { from: '1.2', below: '3.5.0' }, 'HTML that was cleaned can still run a script when it is put into the page.'],
    ['CVE-2019-11358', 6.1, 0.02, 1321, { below: '3.4.0' }, "A deep copy of an untrusted object can change every object's prototype."]),
  ...of('proftpd:proftpd',
    ['CVE-2019-12815', 9.8, 0.78, 755, { through: '1.3.5b' }, 'mod_copy copies files for users who may not write.']),
];

export const LIFECYCLES = {
  nginx: { '1.18': '2021-04-20', '1.28': null },
  php: { '7.3': '2021-12-06', '7.4': '2022-11-28' },
  mariadb: { '10.5': '2025-06-24' },
  'apache-http-server': { '2.4': null },
};
