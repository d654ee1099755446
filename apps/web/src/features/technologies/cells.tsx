import { TECH_METHODS } from '@foreshore/shared/schemas/technologies';
import type { ReactNode } from 'react';
import { useCveFeed } from '../../api/feeds.ts';
import type { Output } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { formatDate } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { SeverityCounts } from '../../ui/severity-counts.tsx';
import { Mono, Muted, Truncated, Unknown } from '../../ui/text.tsx';

export type Technology = Output<'technologies', 'get'>;

const METHOD_NAMES: Record<string, string | undefined> = TECH_METHODS;

export const methodName = (method: string): string => METHOD_NAMES[method] ?? method;

export const categoriesOf = ({ categories }: Technology): string => categories.map(({ name }) => name).join(', ');

export const TechnologyName = ({ name, version }: Technology): ReactNode => (
  <Truncated title={[name, version].join(' ').trim()}>
    {name} {version && <Mono sx={{ ml: 0.5, color: 'text.secondary' }}>{version}</Mono>}
  </Truncated>
);

export function EndOfSupport({ supported, isEndOfLife }: Technology): ReactNode {
  if (isEndOfLife === null) return <Unknown />;
  if (!isEndOfLife) return supported ? formatDate(supported) : <Muted>Not announced</Muted>;
  return (
    <Row as="span">
      <Badge tone="medium">Ended</Badge>
      {supported && formatDate(supported)}
    </Row>
  );
}

/** No issues can mean that nothing could be checked, and that is never shown as none. */
export function IssueSummary({ version, nvdData, vulnerabilitiesCount, vulnerabilityStats }: Technology): ReactNode {
  const feed = useCveFeed();
  if (vulnerabilitiesCount > 0) return <SeverityCounts counts={vulnerabilityStats} />;
  if (version === null) return <Muted title="With no version, no CVE can be matched">No version</Muted>;
  if (!nvdData)
    return <Muted title="Its name at NVD is not known, so it may have CVEs that are not matched">No NVD name</Muted>;
  if (feed?.updatedAt) return <Muted>None known</Muted>;
  return <Muted>{feed?.state === 'syncing' ? 'Pending' : 'Not checked'}</Muted>;
}
