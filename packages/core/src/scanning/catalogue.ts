import { buildTables, isShared, popularLabels, readProviders, recog, retireJs } from '@foreshore/feeds';
import type { Catalogue } from '@foreshore/ledger/engine';
import type { ScheduledProbe, Timing } from '@foreshore/ledger/schedule';
import type { Runtime, Settings } from '@foreshore/runtime';
import {
  checks,
  createScanner,
  interpreters,
  type Probe,
  probes,
  type Repertoire,
  type Threads,
} from '@foreshore/scanner';
import { templateSources } from '../inventory/templates/index.ts';
import { addressEnrichment } from './addresses/enrichment.ts';
import { cloudAccount } from './clouds/cloud-account.ts';
import { SERVER_SIDES } from './recall/index.ts';
import { relatedDomains } from './registries/related-domains.ts';
import { subnetwork } from './registries/subnetwork.ts';
import { whois } from './registries/whois.ts';
import type { ServerProbe } from './server-probe.ts';
import { dataSources } from './sources/data-sources.ts';

export const serverProbes: ServerProbe[] = [
  dataSources,
  whois,
  subnetwork,
  addressEnrichment,
  ...relatedDomains,
  cloudAccount,
];

export interface ScanningParts extends Omit<Repertoire, 'probes'> {
  probes: readonly (Probe | ServerProbe)[];
  threads: Threads;
}

function isTurnedOff(probeId: string, { SCREENSHOTS, FEEDS_OFF }: Settings): boolean {
  if (probeId === 'screenshot') return !SCREENSHOTS;
  return probeId === 'popular-word-list' && (FEEDS_OFF?.includes(popularLabels.name) ?? false);
}

export const probesFor = (settings: Settings): (Probe | ServerProbe)[] =>
  [...probes, ...serverProbes].filter(({ id }) => !isTurnedOff(id, settings));

function scheduled(probe: Probe | ServerProbe, runtime: Runtime): ScheduledProbe {
  return 'observeOnServer' in probe
    ? { ...probe, observe: (subject, context) => probe.observeOnServer(subject, context, runtime) }
    : { ...SERVER_SIDES.get(probe.id), ...probe };
}

/** A scanner in this process, and what the engine needs to give it jobs. By default it has every probe and check, and no threads. */
export function openCatalogue(runtime: Runtime, timing: Timing, only: Partial<ScanningParts> = {}): Catalogue {
  const { network, settings } = runtime;
  const chosen = only.probes ?? probesFor(settings);
  const repertoire = { interpreters, checks, ...only, probes: chosen.map((probe) => scheduled(probe, runtime)) };

  return {
    probes: repertoire.probes,
    checks: repertoire.checks,
    scanner: createScanner({
      ...repertoire,
      network,
      browser: settings,
      secondLookAfter: timing.secondLook,
      reference: {
        recog: () => recog.read(runtime),
        retire: () => retireJs.read(runtime),
        popularLabels: () => popularLabels.read(runtime),
        builds: (table) => buildTables[table].read(runtime),
        templates: (wanted) => templateSources(runtime, wanted),
      },
    }),

    async sharedAddresses() {
      const providerOf = await readProviders(runtime);
      return (address) => isShared(providerOf(address));
    },
  };
}
