import type { Lab, Records } from '@foreshore/lab';

const PARKED = { NS: 'ns1.parking.example', A: '192.0.2.80' };

/** Strangers' domains that resemble the companies', each with how many days ago it was registered. */
export const LOOKALIKES: Record<string, { age: number; records: Records }> = {
  'ha1cyon.example': { age: 3, records: { NS: 'ns1.cheap-dns.example', MX: 'mx.ha1cyon.example', A: '192.0.2.81' } },
  'xn--hlcyon-pta.example': { age: 41, records: { NS: 'ns1.cheap-dns.example', A: '192.0.2.82' } },
  'halycon.example': { age: 2900, records: PARKED },
  'terncargo.example': { age: 610, records: PARKED },
  'brightwel.example': { age: 12, records: { NS: 'ns1.cheap-dns.example', MX: 'backup.postbox.example' } },
};

export function publishLookalikes(lab: Lab): void {
  for (const [name, { records }] of Object.entries(LOOKALIKES)) lab.zone(name, records);
}
