import { header, inCategory, markup, server, titled, token } from './entry.ts';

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
    token('monit', 'monit 5.33.0'),
  ),
  monitoring(
    'VictoriaMetrics',
    'A metrics database.',
    'victoriametrics.com',
    {},
    markup(/^<h2>Single-node VictoriaMetrics<\/h2>/, '<h2>Single-node VictoriaMetrics</h2></br>See docs'),
  ),
  infrastructure(
    'Supervisor',
    'Starts and stops the processes of a host.',
    'supervisord.org',
    { cpe: 'supervisord:supervisor', parts: 3 },
    markup(
      /<a href="http:\/\/supervisord\.org">Supervisor<\/a> <span>(\d[\d.]{0,10})/,
      '<a href="http://supervisord.org">Supervisor</a> <span>4.2.5</span>',
    ),
    titled('Supervisor Status'),
  ),
  transfer(
    'Syncthing',
    'Keeps folders the same on several machines.',
    'syncthing.net',
    { cpe: 'syncthing:syncthing', parts: 3 },
    header('x-syncthing-version', /^v?(\d[\d.]{0,10})?/, 'v1.19.2-ds1'),
  ),
  transfer('webfs', 'A small server for files.', 'linux.bytesex.org/misc/webfs.html', {}, token('webfs', 'webfs/1.21')),
  transfer(
    'Transmission',
    'A BitTorrent client.',
    'transmissionbt.com',
    { cpe: 'transmissionbt:transmission' },
    server(/^Transmission$/, 'Transmission'),
  ),
];
