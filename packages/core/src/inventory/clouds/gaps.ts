import type { Findings } from '@foreshore/connectors/clouds';
import { ServiceError } from '@foreshore/connectors/http';
import { type CloudProvider, servicesOf } from '@foreshore/shared/clouds';
import { groupBy, unique } from '@foreshore/shared/collections';
import type { CloudGap } from '@foreshore/shared/schemas/clouds';
import { plural } from '@foreshore/shared/text';

export const sentence = (text: string): string => (/[.?]$/.test(text) ? text : `${text}.`);

/** One sentence for each service. */
export function describeGaps(provider: CloudProvider, gaps: CloudGap[]): string[] {
  return Array.from(
    groupBy(gaps, ({ service }) => service),
    ([service, ofService]) => {
      const { name, readBy = 'region' } = servicesOf(provider)[service] ?? {};
      const regions = unique(ofService.flatMap(({ region }) => region ?? []));
      const missing = unique(ofService.flatMap((gap) => gap.missing ?? []));
      const where = regions.length > 2 ? plural(regions.length, readBy) : regions.join(' and ');
      const why = missing.length > 0 ? `it needs ${missing.join(', ')}` : ofService[0]?.problem;
      return sentence(`${name}${where && ` in ${where}`} could not be read: ${why}`);
    },
  );
}

/** Some services denied is a gap. All of them is a failure, and the credentials' own if nothing else went wrong. */
export function requireSomethingRead(provider: CloudProvider, { resources, gaps }: Omit<Findings, 'records'>): void {
  const services = Object.keys(servicesOf(provider));
  if (resources.length > 0 || !services.every((id) => gaps.some(({ service }) => service === id))) return;
  const missing = gaps.flatMap((gap) => gap.missing ?? []);
  if (missing.length < gaps.length)
    throw new ServiceError(`Nothing could be read. ${gaps.find((gap) => !gap.missing)?.problem}`);
  throw new ServiceError(`The credentials can read nothing. They need ${unique(missing).join(', ')}`, {
    isRevoked: true,
  });
}
