import { type Machine, under } from './machine.ts';
import { mariaDb, redis, ssh } from './servers.ts';
import { json, landing, type Look, plain, redirectToHttps, script, secure, signIn } from './sites.ts';

export const LOOK: Look = { brand: 'Halcyon Freight', colour: '#0b6e99' };
export const names = under('halcyon.example');

const HOME = landing(LOOK, 'Freight that arrives', 'Sea, rail and road between 140 ports, booked in a minute.', {
  'Track a shipment': 'https://track.halcyon.example/',
  'Book a container': 'https://portal.halcyon.example/',
  'Cold chain': 'https://halcyon-cold.example/',
  News: 'https://blog.halcyon.example/',
  Careers: 'https://careers.halcyon.example/',
  Labs: 'https://halcyon-labs.example/',
  Contact: '/contact',
});

const CONTACT = landing(LOOK, 'Talk to us', 'We answer within one working day.', {
  Sales: 'mailto:sales@halcyon.example',
  Support: 'mailto:support@halcyon.example',
  Press: 'mailto:press@halcyon.example',
  Security: 'mailto:security@halcyon.example',
  Partners: 'https://portside-agents.example/',
});

const website: Machine['serve'] = async ({ host, certificate }) =>
  redirectToHttps(
    secure(host, await certificate({ names: names('@', 'www'), validFrom: -20, validTo: 70 }), {
      headers: { Server: 'nginx/1.28.0' },
      pages: { '/': HOME, '/contact': CONTACT },
    }),
    'nginx/1.28.0',
  );

/** Ships and lorries report their positions to these. */
const RELAYS: [label: string, address: string, age?: number][] = [
  ['relay-eu1', '198.51.100.20'],
  ['relay-eu2', '198.51.100.21', 64],
  ['relay-us1', '198.51.100.50'],
  ['relay-us2', '198.51.100.51', 15],
  ['relay-br1', '198.51.100.80', 30],
  ['relay-au1', '198.51.100.110', 49],
  ['relay-sg1', '203.0.113.165', 82],
  ['relay-za1', '203.0.113.195', 1],
];

/** By their names at DigitalOcean. The last has no name in DNS, so only the account leads to it. */
export const DROPLETS = {
  grafana: '198.51.100.100',
  status: '198.51.100.103',
  relay: '198.51.100.110',
  'hackathon-2024': '198.51.100.111',
};

/** The server behind Cloudflare for static.halcyon.example. */
export const STATIC_ORIGIN = '198.51.100.29';
const BRAND_LIBRARY = landing(LOOK, 'Brand library', 'Logos, schedules and forms.');

/** What Halcyon Freight rents from hosting companies. */
export const HALCYON_CLOUD: Machine[] = [
  ...RELAYS.map(([label, address, age]): Machine => ({
    address,
    names: names(label),
    age,
    serve: ({ host }) => host.tcp(22, ssh('OpenSSH_10.0')),
  })),
  {
    address: DROPLETS.status,
    names: names('status'),
    age: 4,
    serve: async ({ host, certificate }) =>
      secure(host, await certificate(), {
        headers: { Server: 'Caddy' },
        pages: { '/': landing({ ...LOOK, colour: '#15803d' }, 'All systems running', 'No incidents in 30 days.') },
      }),
  },
  {
    address: DROPLETS['hackathon-2024'],
    names: [],
    age: 22,
    serve: ({ host }) => host.tcp(22, ssh('OpenSSH_8.9')).tcp(3306, mariaDb),
  },
  { address: '198.51.100.10', names: names('@', 'www'), serve: website },
  { address: '2001:db8:10::10', names: names('www'), age: 33, serve: website },
  {
    address: '198.51.100.11',
    names: names('portal'),
    faults: { 'portal-certificate': { action: 'Renew the certificate', alertId: 'tls-certificate-expiring' } },
    serve: async ({ host, certificate, has }) =>
      secure(host, await certificate(has('portal-certificate') ? { validFrom: -84, validTo: 6 } : {}), {
        headers: {
          Server: 'nginx/1.28.0',
          'X-Powered-By': 'Next.js',
          'Set-Cookie': 'session=sample; Path=/; HttpOnly',
        },
        pages: { '/': signIn(LOOK, 'Customer portal', script('/js/bootstrap-4.3.1.min.js')) },
      }),
  },
  {
    address: '198.51.100.12',
    names: names('api', 'api-sandbox'),
    faults: { 'api-metrics': { action: 'Hide the metrics', alertId: 'public-metrics', repairedDaysAgo: 41 } },
    serve: async ({ host, certificate, has }) =>
      secure(host, await certificate(), {
        headers: { Server: 'envoy', 'X-Powered-By': 'Express' },
        pages: {
          '/': landing(LOOK, 'Shipping API', 'Quotes, bookings and tracking events for your own systems.'),
          '/openapi.json': json({ openapi: '3.1.0', info: { title: 'Shipping API' }, paths: {} }),
          ...(has('api-metrics') && { '/metrics': plain('# TYPE bookings_total counter\nbookings_total 48113\n') }),
        },
      }),
  },
  {
    address: '198.51.100.13',
    names: names('staging'),
    age: 12,
    faults: {
      'staging-git': { action: 'Remove the .git folder', alertId: 'exposed-git' },
      'staging-env': { action: 'Remove the .env file', alertId: 'exposed-env-file' },
    },
    serve: async ({ host, certificate, has }) =>
      host.tcp(22, ssh('OpenSSH_9.3')).https({
        certificate: await certificate({ selfSigned: true }),
        headers: { Server: 'nginx/1.18.0' },
        pages: {
          '/': landing({ ...LOOK, colour: '#b45309' }, 'Staging', 'Build 2214. Not for customers.'),
          ...(has('staging-git') && { '/.git/HEAD': plain('ref: refs/heads/main\n') }),
          ...(has('staging-env') && { '/.env': plain('APP_ENV=staging\nDB_PASSWORD=sample-password\n') }),
        },
      }),
  },
  {
    address: '198.51.100.14',
    names: names('ci'),
    age: 5,
    faults: { jenkins: { action: 'Upgrade Jenkins', alertId: 'CVE-2024-23897' } },
    serve: async ({ host, certificate, has }) =>
      secure(host, await certificate(), {
        headers: { Server: 'Jetty(10.0.18)', 'X-Jenkins': has('jenkins') ? '2.440' : '2.541' },
        pages: { '/': signIn({ ...LOOK, colour: '#335061' }, 'Sign in [Jenkins]') },
      }),
  },
  {
    address: '198.51.100.40',
    names: names('track'),
    faults: { tomcat: { action: 'Upgrade Tomcat', alertId: 'CVE-2025-24813', repairedDaysAgo: 9 } },
    serve: async ({ host, certificate, has }) =>
      secure(host, await certificate(), {
        headers: { Server: `Apache Tomcat/${has('tomcat') ? '9.0.30' : '9.0.111'}` },
        pages: { '/': landing(LOOK, 'Where is my cargo?', 'Enter a booking or container number.') },
      }),
  },
  {
    address: '198.51.100.41',
    names: names('blog'),
    age: 58,
    faults: { 'blog-dump': { action: 'Delete the dump', alertId: 'exposed-database-dump', repairedDaysAgo: 52 } },
    serve: async ({ host, certificate, has }) =>
      secure(host, await certificate(), {
        headers: { Server: 'nginx/1.18.0', 'X-Powered-By': 'PHP/7.4.33' },
        pages: {
          '/': landing(
            { ...LOOK, colour: '#3f6212' },
            'From the quay',
            'News of our routes, ships and people.',
            { 'Write to the editor': 'mailto:editor@halcyon.example' },
            `<meta name="generator" content="WordPress 5.8.1">${script('/js/jquery-3.4.1.min.js')}`,
          ),
          ...(has('blog-dump') && { '/backup.sql': plain('-- MySQL dump 10.13\n') }),
        },
      }),
  },
  {
    address: '198.51.100.42',
    names: names('cache-01'),
    age: 2,
    faults: { redis: { action: 'Close port 6379', alertId: 'redis-no-auth' } },
    serve: ({ host, has }) => (has('redis') ? host.tcp(6379, redis) : host).tcp(22, ssh('OpenSSH_10.0')),
  },
  {
    address: DROPLETS.grafana,
    names: names('grafana'),
    age: 20,
    faults: { grafana: { action: 'Upgrade Grafana', alertId: 'CVE-2021-43798', repairedDaysAgo: 3 } },
    async serve({ host, certificate, has }) {
      const boot = `window.grafanaBootData = {settings:{"buildInfo":{"version":"${has('grafana') ? '8.2.6' : '12.2.0'}"}}}`;
      const page = signIn({ ...LOOK, colour: '#e0560f' }, 'Grafana', `<script>${boot}</script>`);
      secure(host, await certificate(), { pages: { '/': page, '/login': page } });
    },
  },
  {
    address: '198.51.100.241',
    names: names('static'),
    serve: async ({ host, certificate }) =>
      secure(host, await certificate(), {
        headers: { Server: 'cloudflare' },
        pages: { '/': BRAND_LIBRARY },
      }),
  },
  {
    address: STATIC_ORIGIN,
    names: [],
    serve: async ({ host, certificate }) =>
      secure(host, await certificate({ names: names('static') }), { pages: { '/': BRAND_LIBRARY } }),
  },
  {
    address: '198.51.100.242',
    names: ['halcyon.hirewell.example'],
    serve: async ({ host, certificate }) =>
      secure(host, await certificate({ names: names('careers') }), {
        pages: { '/': landing({ ...LOOK, colour: '#6d28d9' }, 'Come aboard', '31 open positions in nine countries.') },
      }),
  },
];
