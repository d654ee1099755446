export const HALCYON = 'Halcyon Freight BV';
export const BRIGHTWELL = 'Brightwell Clinics Ltd';

export interface City {
  name: string;
  region: string;
  country: string;
  countryName: string;
  postalCode: string;
  lat: number;
  lng: number;
  timezone: string;
  geonameId: number;
}

const city = (names: string, lat: number, lng: number, timezone: string, geonameId: number): City => {
  const [name = '', region = '', postalCode = '', countryName = '', country = ''] = names.split(', ');
  return { name, region, postalCode, countryName, country, lat, lng, timezone, geonameId };
};

export const ROTTERDAM = city(
  'Rotterdam, South Holland, 3011, Netherlands, NL',
  51.92,
  4.48,
  'Europe/Amsterdam',
  2_747_891,
);
export const LONDON = city('London, England, EC1A, United Kingdom, GB', 51.51, -0.13, 'Europe/London', 2_643_743);
const FRANKFURT = city('Frankfurt, Hesse, 60311, Germany, DE', 50.11, 8.68, 'Europe/Berlin', 2_925_533);
const ASHBURN = city('Ashburn, Virginia, 20147, United States, US', 39.04, -77.49, 'America/New_York', 4_744_870);
const SEATTLE = city('Seattle, Washington, 98101, United States, US', 47.61, -122.33, 'America/Los_Angeles', 5_809_844);
const SINGAPORE = city('Singapore, Central, 018956, Singapore, SG', 1.29, 103.85, 'Asia/Singapore', 1_880_252);
const SAO_PAULO = city('São Paulo, São Paulo, 01000, Brazil, BR', -23.55, -46.63, 'America/Sao_Paulo', 3_448_439);
const SYDNEY = city('Sydney, New South Wales, 2000, Australia, AU', -33.87, 151.21, 'Australia/Sydney', 2_147_714);
const DURBAN = city('Durban, KwaZulu-Natal, 4001, South Africa, ZA', -29.86, 31.03, 'Africa/Johannesburg', 1_007_311);

/** The numbers are from the range that RFC 5398 keeps for documentation. */
export interface Carrier {
  name: string;
  domain: string;
  asn: number;
  kind: 'business' | 'hosting' | 'content_delivery_network';
}

const OWN: Carrier = { name: HALCYON, domain: 'halcyon.example', asn: 64_496, kind: 'business' };
const NIMBUS: Carrier = { name: 'Nimbus Hosting', domain: 'nimbus.example', asn: 64_497, kind: 'hosting' };
const MERIDIAN: Carrier = { name: 'Meridian Telecom', domain: 'meridian.example', asn: 64_498, kind: 'business' };
const EDGE: Carrier = { name: 'Edgeway CDN', domain: 'edgeway.example', asn: 64_499, kind: 'content_delivery_network' };

export interface Block {
  range: string;
  city: City;
  carrier: Carrier;
}

export const DATA_CENTRE = '203.0.113.128/28';
export const CDN_RANGE = '198.51.100.240/28';

/** The lab gives its stand-ins addresses from 203.0.113.10 up, so the companies keep clear of those. */
export const BLOCKS: Block[] = [
  { range: DATA_CENTRE, city: ROTTERDAM, carrier: OWN },
  { range: '203.0.113.160/28', city: SINGAPORE, carrier: OWN },
  { range: '203.0.113.192/28', city: DURBAN, carrier: MERIDIAN },
  { range: '198.51.100.0/27', city: FRANKFURT, carrier: NIMBUS },
  { range: '198.51.100.32/27', city: ASHBURN, carrier: NIMBUS },
  { range: '198.51.100.64/27', city: SAO_PAULO, carrier: MERIDIAN },
  { range: '198.51.100.96/27', city: SYDNEY, carrier: NIMBUS },
  { range: '198.51.100.128/27', city: LONDON, carrier: NIMBUS },
  { range: CDN_RANGE, city: SEATTLE, carrier: EDGE },
  { range: '2001:db8:10::/48', city: FRANKFURT, carrier: NIMBUS },
];
