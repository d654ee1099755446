import { header, inCategory, markup, server, titled, token } from './entry.ts';
import { RECORDED } from './sources.ts';

const monitoring = inCategory('monitoring');
const infrastructure = inCategory('infrastructure');
const transfer = inCategory('file-transfer');

/** Small daemons with a web interface of their own, which is meant for the machine's operator. */
export const consoles = [
  monitoring(
    'Monit',
    'Watches and restarts the processes of a host.',
    'mmonit.com/monit',
    { cpe: 'tildeslash:monit mmonit:monit' },
    token('monit', 'monit 5.33.0', RECORDED),
  ),
  monitoring(
    'VictoriaMetrics',
    'A metrics database.',
    'victoriametrics.com',
    {},
    markup(/^<h2>Single-node VictoriaMetrics<\/h2>/, '<h2>Single-node VictoriaMetrics</h2>', RECORDED),
  ),
  monitoring(
    'Prometheus Alertmanager',
    'Sends the alerts that Prometheus raises.',
    'prometheus.io',
    { cpe: 'prometheus:alertmanager' },
    titled('Alertmanager', RECORDED),
    {
      paths: ['/api/v2/status'],
      pattern: /"revision":"[^"]{0,60}","version":"(\d\.\d{1,3}\.\d{1,2})/,
      source: 'The replies of Alertmanager 0.25.0',
      sample: ['"goVersion":"go1.19.8","revision":"0.25.0-1+b4","version":"0.25.0"}}', '0.25.0'],
    },
  ),
  monitoring(
    'Prometheus Pushgateway',
    'Holds the metrics of short jobs for Prometheus.',
    'prometheus.io',
    {},
    titled('Prometheus Pushgateway', RECORDED),
    {
      paths: ['/api/v1/status'],
      pattern: /"revision":"[^"]{0,60}","version":"(\d\.\d{1,3}\.\d{1,2})/,
      source: 'The replies of Pushgateway 1.5.1',
      sample: ['"goVersion":"go1.19.8","revision":"1.5.1-2+b5","version":"1.5.1"},"flags":{', '1.5.1'],
    },
  ),
  infrastructure(
    'Supervisor',
    'Starts and stops the processes of a host.',
    'supervisord.org',
    { cpe: 'supervisord:supervisor', parts: 3 },
    markup(
      /<a href="http:\/\/supervisord\.org">Supervisor<\/a> <span>(\d[\d.]{0,10})/,
      '<a href="http://supervisord.org">Supervisor</a> <span>4.2.5</span>',
      RECORDED,
    ),
    titled('Supervisor Status', RECORDED),
  ),
  transfer(
    'Syncthing',
    'Keeps folders the same on several machines.',
    'syncthing.net',
    { cpe: 'syncthing:syncthing', parts: 3 },
    header('x-syncthing-version', /^v?(\d[\d.]{0,10})?/, 'v1.19.2-ds1', RECORDED),
  ),
  transfer(
    'webfs',
    'A small server for files.',
    'linux.bytesex.org/misc/webfs.html',
    {},
    token('webfs', 'webfs/1.21', RECORDED),
  ),
  transfer(
    'Transmission',
    'A BitTorrent client.',
    'transmissionbt.com',
    { cpe: 'transmissionbt:transmission' },
    server(/^Transmission$/, 'Transmission', RECORDED),
  ),
];
