import { THREAT_TYPES } from '@foreshore/shared/traffic';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { ChoiceFilter } from '../../ui/filters/index.ts';

export function ThreatFilters(): ReactNode {
  const { data: sources = [] } = useQuery(trpc.trafficDictionaries.sources.queryOptions({}));
  return (
    <>
      <ChoiceFilter isMultiple name="threatType" label="Threat" options={THREAT_TYPES} />
      <ChoiceFilter isMultiple name="source" label="Listed by" options={sources.map(({ id, name }) => [id, name])} />
    </>
  );
}
