import type { Lab, Records } from '@foreshore/lab';
import { SPARE_DOMAIN } from './others.ts';

const OWN_SERVERS = ['ns1.halcyon.example', 'ns2.nimbus.example'];
const HOSTED = ['ns1.nimbus.example', 'ns2.nimbus.example'];

const ZONES: Record<string, Records> = {
  'halcyon.example': {
    NS: OWN_SERVERS,
    SOA: 'ns1.halcyon.example hostmaster.halcyon.example',
    MX: ['10 mail.halcyon.example', '20 backup.postbox.example'],
    TXT: 'v=spf1 mx include:spf.postbox.example -all',
    CAA: '0 issue "practice-ca.example"',
  },
  '_dmarc.halcyon.example': { TXT: 'v=DMARC1; p=none; rua=mailto:dmarc@halcyon.example' },
  'careers.halcyon.example': { CNAME: 'halcyon.hirewell.example' },
  'promo.halcyon.example': { CNAME: 'halcyon-promo.lapsed-agency.example' },
  'printer.halcyon.example': { A: '10.20.0.15' },
  'tern-cargo.example': { NS: HOSTED, MX: 'backup.postbox.example', TXT: 'v=spf1 +all' },
  'brightwell.example': { NS: HOSTED, MX: 'backup.postbox.example', TXT: 'v=spf1 mx -all' },
  '_dmarc.brightwell.example': { TXT: 'v=DMARC1; p=reject; rua=mailto:dmarc@brightwell.example' },

  [SPARE_DOMAIN]: { NS: OWN_SERVERS },
  'halcyon-cold.example': { NS: OWN_SERVERS, MX: 'mail.halcyon.example' },
  'halcyon-rail.example': { NS: HOSTED },
  'portside-agents.example': { NS: HOSTED, MX: 'mail.halcyon.example' },

  'nimbus.example': { NS: HOSTED },
  'postbox.example': { NS: HOSTED },
  'hirewell.example': { NS: HOSTED },
  'spf.postbox.example': { TXT: 'v=spf1 ip4:192.0.2.25 -all' },
  'backup.postbox.example': { A: '192.0.2.25' },
  '130.113.0.203.in-addr.arpa': { PTR: 'mail.halcyon.example' },
};

/** Names that have no machine of their own, for the sources to know of. */
export const ZONE_NAMES = Object.keys(ZONES);

export function publishZones(lab: Lab): void {
  for (const [name, records] of Object.entries(ZONES)) lab.zone(name, records);
  lab.host('ns1.halcyon.example', '203.0.113.129');
  for (const name of HOSTED) lab.nameServer(name);
}

/** Adds a TXT record beside those that the name has. */
export function addText(lab: Lab, name: string, value: string): void {
  const known = textsOf(lab, name);
  if (!known.includes(value)) lab.zone(name, { TXT: [...known, value] });
}

export const textsOf = (lab: Lab, name: string): string[] =>
  lab.dns
    .resolve(name, 'TXT')
    .answers.flatMap((answer) => (answer.type === 'TXT' ? [[answer.data].flat().join('')] : []));
