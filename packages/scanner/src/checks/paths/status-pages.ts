import { HOME } from '../../probes/web/forms.ts';
import { PLATFORM_CONFIGURATION } from '../references.ts';
import { type WebCheck, webCheckFamily } from './define.ts';
import { SIGNS } from './signs.ts';

const status = webCheckFamily({
  type: 'other',
  group: 'information-leakage',
  score: 5.3,
  cwe: 497,
  references: [PLATFORM_CONFIGURATION],
});

const GO_TOOLS =
  'prometheus alertmanager pushgateway victoriametrics traefik etcd consul docker-api kubernetes-api kubelet influxdb'
    .split(' ')
    .map((tool) => `${tool}-no-auth`);

export const statusPageChecks: WebCheck[] = [
  status({
    id: 'apache-server-status',
    name: 'Apache’s status page is public',
    summary: 'The page shows visitors’ addresses and the URLs that they are asking for, with any tokens in them.',
    solution:
      'Add `Require local` to the /server-status location. Behind a proxy on the same host, refuse the path at the proxy.',
    references: ['https://httpd.apache.org/docs/2.4/mod/mod_status.html'],
    paths: ['/server-status'],
    despiteRedirects: true,
    match: {
      mayBeHtml: true,
      body: [
        /<h1>Apache (?:Server )?Status\b|^Scoreboard: /im,
        /Server Version:|Server uptime|requests currently being processed|^BusyWorkers:/im,
      ],
    },
    keep: /Apache Server Status for [\w.-]+|Server (?:Version|uptime): [^<\n]{1,100}|\d+ requests currently being processed|^BusyWorkers: \d+/m,
    samples: {
      hit: '<html><h1>Apache Server Status for example.com</h1><dt>Server Version: Apache/2.4.62</dt>',
      miss: ['<html><p>How to read the Apache Server Status page: Server uptime', { status: 403, body: 'Forbidden' }],
    },
  }),
  status({
    id: 'apache-server-info',
    name: 'Apache’s configuration page is public',
    summary: 'The page prints the server’s whole configuration, with internal addresses and any secrets in it.',
    solution: 'Unload mod_info, or add `Require local` to the /server-info location.',
    references: ['https://httpd.apache.org/docs/2.4/mod/mod_info.html'],
    paths: ['/server-info'],
    onlyWhere: SIGNS.apache,
    match: { mayBeHtml: true, body: /<h1[^>]{0,60}>Apache Server Information<\/h1>/ },
    keep: /Apache Server Information/,
    samples: {
      hit: '<h1 style="text-align: center">Apache Server Information</h1>',
      miss: '<h1>Server information</h1>',
    },
  }),
  status({
    id: 'nginx-status',
    name: 'nginx’s status page is public',
    score: 2.6,
    summary: 'The page shows how busy the server is, which helps to measure an attack on it.',
    solution: 'Add `allow 127.0.0.1; deny all;` to the location that has stub_status.',
    references: ['https://nginx.org/en/docs/http/ngx_http_stub_status_module.html'],
    paths: ['/nginx_status'],
    onlyWhere: SIGNS.nginx,
    match: { body: /^Active connections: \d+\s+server accepts handled requests/ },
    samples: { hit: 'Active connections: 2 \nserver accepts handled requests\n', miss: 'Active connections: none' },
  }),
  status({
    id: 'php-fpm-status',
    name: 'PHP-FPM’s status page is public',
    summary: 'The page shows the pool’s load, and in its full form the URLs that visitors are asking for.',
    solution: 'Let only the monitoring host reach the path named in pm.status_path.',
    references: ['https://www.php.net/manual/en/fpm.status.php'],
    paths: ['/status'],
    onlyWhere: SIGNS.php,
    match: { body: /^pool: +\S+\s+process manager: / },
    samples: { hit: 'pool:    www\nprocess manager:   dynamic\n', miss: 'ok' },
  }),
  status({
    id: 'haproxy-stats',
    name: 'HAProxy’s statistics page is public',
    summary: 'The page names every backend server and shows its health.',
    solution: 'Bind the statistics page to a private address, or set `stats auth`.',
    paths: [HOME, '/haproxy?stats', '/stats', '/haproxy_stats'],
    onlyWhere: SIGNS.haproxy,
    match: { mayBeHtml: true, body: /<title>Statistics Report for HAProxy/ },
    samples: { hit: '<html><title>Statistics Report for HAProxy</title>', miss: '<html><title>About HAProxy</title>' },
  }),
  status({
    id: 'public-metrics',
    name: 'Service metrics are public',
    score: 3.7,
    summary: 'Anyone can read internal host names, routes, versions and traffic figures.',
    solution: 'Serve /metrics on a private interface, or require a login.',
    references: ['https://prometheus.io/docs/operating/security/'],
    partOf: [...GO_TOOLS, 'jupyter-no-auth'],
    paths: ['/metrics'],
    match: { body: /^# TYPE [\w:]+ (?:counter|gauge|histogram|summary|untyped)$/m },
    samples: { hit: '# TYPE jobs_total counter\njobs_total 3\n', miss: '<h1>Our metrics</h1>' },
  }),
  status({
    id: 'phpinfo-page',
    name: 'A phpinfo page is public',
    cwe: 215,
    summary:
      'The page prints PHP’s settings, the server’s paths and its environment variables, which often hold secrets.',
    solution: 'Delete the script, and replace any secret that it showed.',
    references: ['https://www.php.net/manual/en/function.phpinfo.php'],
    paths: [HOME, '/phpinfo.php', '/info.php'],
    match: { mayBeHtml: true, body: [/<title>(?:PHP \S{1,60} - )?phpinfo\(\)<\/title>/, /PHP Version/] },
    keep: /PHP Version [\d.]+/,
    samples: {
      hit: '<title>PHP 8.3.1 - phpinfo()</title><h1 class="p">PHP Version 8.3.1</h1>',
      miss: '<title>How to call phpinfo()</title>PHP Version',
    },
  }),
  status({
    id: 'go-profiler',
    name: 'Go’s profiler is public',
    cwe: 489,
    summary: 'Anyone can read the program’s command line and stacks, and slow it down by asking for profiles.',
    solution: 'Serve net/http/pprof from a separate listener on a private address.',
    references: ['https://pkg.go.dev/net/http/pprof'],
    partOf: GO_TOOLS,
    paths: ['/debug/pprof/'],
    match: { mayBeHtml: true, body: [/<title>\/debug\/pprof\/<\/title>/, /goroutine/] },
    samples: {
      hit: '<html><title>/debug/pprof/</title><a href="goroutine">',
      miss: '<html><title>/debug/pprof/</title>Not found',
    },
  }),
  status({
    id: 'go-debug-variables',
    name: 'Go’s debug variables are public',
    cwe: 489,
    summary: 'The page prints the program’s command line, with any secret passed as an argument.',
    solution: 'Serve expvar from a separate listener on a private address.',
    references: ['https://pkg.go.dev/expvar'],
    partOf: GO_TOOLS,
    paths: ['/debug/vars'],
    onlyWhere: /^404 page not found$/m,
    match: { body: /"cmdline": ?\[/ },
    keep: /^"\w+":/m,
    samples: { hit: '{\n"cmdline": ["app"],\n"memstats": {}}', miss: '{}' },
  }),
];
