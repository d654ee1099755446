import { gzipSync } from 'node:zlib';
import { type Lab, type MmdbValue, publishFeeds, publishIndicators, serveServices, writeMmdb } from '@foreshore/lab';
import { type Block, BLOCKS, CDN_RANGE } from '../world/places.ts';
import { CVES, LIFECYCLES } from './cves.ts';
import { INDICATORS } from './threats.ts';

/** Every provider must list something, so those that host nothing of the companies' list addresses that are unused. */
const UNUSED = '192.0.2.248/29';
const SERVICE_TAGS = 'https://download.microsoft.com/download/ServiceTags_Public_20260101.json';

const RECOG = `<fingerprints><fingerprint pattern="^Yard gateway">
<param pos="0" name="service.product" value="Yard gateway"/></fingerprint></fingerprints>`;
const RECOG_FILES = `dns_versionbind ftp_banners html_title http_cookies http_servers http_wwwauth http_xpoweredby
  imap_banners mysql_banners ntp_banners pop_banners smtp_banners ssh_banners telnet_banners`.split(/\s+/);

const cityRecord = ({ city, carrier }: Block): MmdbValue => ({
  city: { geoname_id: city.geonameId, names: { en: city.name } },
  country: { iso_code: city.country },
  subdivisions: [{ names: { en: city.region } }],
  postal: { code: city.postalCode },
  location: { latitude: city.lat, longitude: city.lng, time_zone: city.timezone },
  traits: { domain: carrier.domain, isp: carrier.name, user_type: carrier.kind, connection_type: 'Corporate' },
});

const systemRecord = ({ carrier }: Block): MmdbValue => ({
  autonomous_system_number: carrier.asn,
  autonomous_system_organization: carrier.name,
});

function serveLocations(lab: Lab): void {
  const database = (type: string, recordOf: (block: Block) => MmdbValue): Buffer =>
    gzipSync(writeMmdb(type, Object.fromEntries(BLOCKS.map((block) => [block.range, recordOf(block)]))));
  const cities = database('Practice-City', cityRecord);
  const systems = database('Practice-ASN', systemRecord);
  lab.host('download.db-ip.com').https({
    pages: { '*': ({ url }, response) => response.end(url?.includes('-asn-') ? systems : cities) },
  });
}

/** Every feed that the product downloads, under its publisher's name and in its format. */
export function serveFeeds(lab: Lab): void {
  Object.assign(publishFeeds(lab, { cves: CVES, lifecycles: LIFECYCLES }).pages, {
    ...Object.fromEntries(RECOG_FILES.map((name) => [`/rapid7/recog/main/xml/${name}.xml`, RECOG])),
    '/RetireJS/retire.js/master/repository/jsrepository-v5.json': JSON.stringify({
      jquery: { extractors: { filename: [String.raw`jquery-(§§version§§)(\.min)?\.js`] } },
    }),
    '/righel/gitlab-version-nse/main/gitlab_hashes.json': JSON.stringify({
      ['0'.repeat(20)]: { build: 'gitlab-ce', versions: ['17.0.0'] },
    }),
    '/fox-it/citrix-netscaler-triage/main/scan-citrix-netscaler-version.py':
      '2024-01-01 00:00:00+00:00,1704067200,,14.1-1.1\n',
    '/k4nfr3/panos-scanner/master/version-table.txt': '11.0.0 Jan 1 2024\n',
    '/bitquark/dnspop/master/results/bitquark_20160227_subdomains_popular_10000': 'www\nmail\ndurban\nedi\n',
  });
  publishIndicators(lab, INDICATORS);
  serveLocations(lab);
  serveServices(lab, {
    'www.cloudflare.com': ({ path }) => ({ text: path === '/ips-v4' ? CDN_RANGE : '2001:db8:cd::/48' }),
    'api.fastly.com': () => ({ json: { addresses: [UNUSED], ipv6_addresses: [] } }),
    'ip-ranges.amazonaws.com': () => ({
      json: { prefixes: [{ ip_prefix: '198.51.100.32/27', region: 'us-east-1', service: 'EC2' }], ipv6_prefixes: [] },
    }),
    'www.gstatic.com': () => ({ json: { prefixes: [{ ipv4Prefix: UNUSED, scope: 'europe-west4' }] } }),
    'www.microsoft.com': () => ({ text: `<a href="${SERVICE_TAGS}">Download</a>` }),
    'download.microsoft.com': () => ({
      json: {
        values: [{ name: 'AzureCloud.westeurope', properties: { region: 'westeurope', addressPrefixes: [UNUSED] } }],
      },
    }),
    'www.digitalocean.com': () => ({ text: '198.51.100.96/27,AU,AU-NSW,Sydney,2000\n' }),
  });
}
