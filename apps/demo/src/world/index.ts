import { type IssuedCertificate, type Lab, serveRevocation } from '@foreshore/lab';
import { notFound } from '@foreshore/shared/errors';
import { serveCloud } from '../stand-ins/cloud.ts';
import { serveFeeds } from '../stand-ins/feeds.ts';
import { serveIntegrations } from '../stand-ins/integrations.ts';
import { serveRegistries } from '../stand-ins/registries.ts';
import { serveSources } from '../stand-ins/sources.ts';
import { publishZones, ZONE_NAMES } from './dns.ts';
import { HALCYON_CLOUD } from './halcyon-cloud.ts';
import { HALCYON_PREMISES } from './halcyon-premises.ts';
import { publishLookalikes } from './lookalikes.ts';
import type { Machine } from './machine.ts';
import { BRIGHTWELL_MACHINES, SPARE_MACHINES } from './others.ts';

export const MACHINES = [...HALCYON_CLOUD, ...HALCYON_PREMISES, ...BRIGHTWELL_MACHINES, ...SPARE_MACHINES];

export const FAULTS = MACHINES.flatMap((machine) =>
  Object.entries(machine.faults ?? {}).map(([id, fault]) => ({ ...fault, id, machine })),
);

export interface World {
  lab: Lab;
  isRepaired(faultId: string): boolean;
  setRepaired(faultId: string, isRepaired: boolean): Promise<void>;
}

/** Puts the companies on the practice network, with all the outside services that the product asks about them. */
export async function buildWorld(lab: Lab): Promise<World> {
  const issue = serveRevocation(lab);
  const certificates = new Map<string, Promise<IssuedCertificate>>();
  const repaired = new Set<string>();

  async function boot({ address, names, serve }: Machine): Promise<void> {
    await serve({
      host: lab.host([], address).close(),
      has: (fault) => !repaired.has(fault),
      certificate(given) {
        const options = { names, validFrom: -30, validTo: 60, ...given };
        const key = JSON.stringify(options);
        const certificate = certificates.get(key) ?? issue(options);
        certificates.set(key, certificate);
        return certificate;
      },
    });
  }

  for (const { names, address } of MACHINES) lab.host(names, address);
  await Promise.all(MACHINES.map(boot));
  publishZones(lab);
  publishLookalikes(lab);
  serveFeeds(lab);
  serveRegistries(lab);
  serveCloud(lab);
  serveIntegrations(lab);
  serveSources(lab, [...MACHINES.flatMap(({ names }) => names), ...ZONE_NAMES.filter((name) => !name.startsWith('_'))]);

  return {
    lab,
    isRepaired: (id) => repaired.has(id),
    async setRepaired(id, isRepaired) {
      const fault = FAULTS.find((one) => one.id === id);
      if (!fault) throw notFound('Repair');
      if (isRepaired) repaired.add(id);
      else repaired.delete(id);
      await boot(fault.machine);
    },
  };
}
