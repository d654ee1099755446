import type { PortSubject } from '@foreshore/shared/scanning/subject';
import { type Check, type CheckDescription, defineCheck, type Superseded } from '../../check.ts';
import { HTTP_APPLICATIONS } from '../../probes/services/protocols/http-applications.ts';
import { service, type ServiceObservation } from '../../probes/services/service.ts';

type Change = Partial<ServiceObservation>;

export type ServiceCheck = Check<PortSubject, ServiceObservation>;

export interface ServiceDescription extends Omit<CheckDescription, 'type' | 'group'> {
  /** The services, or applications over HTTP, that it judges. Any other is clean. */
  on: [string, ...string[]];
}

interface Definition extends ServiceDescription {
  group: CheckDescription['group'];
  /** The evidence; false when it is clean; undefined when the server did not say. */
  fault: (seen: ServiceObservation) => string | false | undefined | Superseded;
  /** What the first service of `on` said. */
  samples: { hit: Change[]; miss: Change[] };
}

const isApplication = (kind: string): boolean => HTTP_APPLICATIONS.some(({ id }) => id === kind);

export function defineServiceCheck({ on, fault, samples, ...description }: Definition): ServiceCheck {
  const kind = isApplication(on[0]) ? { service: 'http', application: on[0] } : { service: on[0] };
  const sampled = (change: Change): { seen: ServiceObservation } => ({
    seen: { transport: 'tcp', isTls: false, banner: '', ...kind, ...change },
  });
  const somethingElse = { service: on.includes('http') ? 'ssh' : 'http', application: null };
  const judgesApplications = on.some(isApplication);

  return defineCheck({
    type: 'other',
    ...description,
    reads: service,
    judge(seen) {
      if (seen.isSecondPort) return { supersededBecause: 'The same server is judged on its main port.' };
      const isVague = seen.service === 'http' && seen.application === undefined && judgesApplications;
      if (seen.service === null || isVague) return { couldNotCheck: 'The service was not identified' };
      if (seen.transport === 'udp' || !on.includes(seen.application ?? seen.service)) return [];
      const evidence = fault(seen);
      if (evidence === undefined) return { couldNotCheck: 'The service gave no clear answer' };
      if (typeof evidence === 'object') return evidence;
      return evidence ? [{ evidence }] : [];
    },
    samples: {
      hit: samples.hit.map(sampled),
      miss: [...samples.miss, { ...samples.hit[0], ...somethingElse }].map(sampled),
    },
  });
}

const access = (isOpen: boolean): Change => ({ access: { isOpen, proof: 'It answered.' } });

/** A service that does its work for a client with no credentials. */
export const defineNoLoginCheck = (description: ServiceDescription): ServiceCheck =>
  defineServiceCheck({
    ...description,
    group: 'misconfiguration',
    fault: (seen) => seen.access && seen.access.isOpen && seen.access.proof,
    samples: { hit: [access(true)], miss: [access(false)] },
  });

function describe({ software, application, service: protocol }: ServiceObservation): string {
  const name = [software?.name, software?.version].filter(Boolean).join(' ');
  return `The port answers as ${name || (application ?? protocol)}.`;
}

/** A service that should not face the internet at all. One that also lacks a login gets that issue instead. */
export const defineExposureCheck = (description: ServiceDescription): ServiceCheck =>
  defineServiceCheck({
    ...description,
    group: 'attack-surface',
    fault: (seen) =>
      seen.access?.isOpen
        ? { supersededBecause: 'It now needs no login, which is an issue of its own.' }
        : describe(seen),
    samples: { hit: [{}, access(false)], miss: [access(true)] },
  });
