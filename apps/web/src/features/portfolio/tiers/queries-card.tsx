import { Chip } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { trpc } from '../../../api/client.ts';
import { Row } from '../../../ui/layout.tsx';
import { Muted } from '../../../ui/text.tsx';
import { Preview } from '../../search/saved/preview.tsx';
import { ActionFields, QueryFields } from '../../search/saved/term-fields.tsx';
import { describeActions, termsOf, type Values, valuesOf } from '../../search/saved/terms.ts';
import { ItemList } from './item-list.tsx';
import type { TierProps } from './tier.ts';

/** The library to start from or, once there is a query, what it matches. */
function LibraryOrPreview(): ReactNode {
  const { reset, getValues } = useFormContext<Values>();
  const terms = termsOf(useWatch<Values>() as Values);
  const library = useQuery(trpc.savedQueries.library.queryOptions()).data;
  if (terms.query) return <Preview terms={terms} isForAll />;
  return (
    <Row sx={{ flexWrap: 'wrap', gap: 0.75 }}>
      <Muted>Start from</Muted>
      {library?.map((ready) => (
        <Chip key={ready.name} label={ready.name} onClick={() => reset({ ...getValues(), ...valuesOf(ready) })} />
      ))}
    </Row>
  );
}

export function QueriesCard({ tier, save }: TierProps): ReactNode {
  return (
    <ItemList
      title="Saved queries"
      description="Each customer gets a copy, which acts on its own assets."
      noun="query"
      items={tier.queries}
      describe={(query) => ({
        label: query.name,
        hint: [describeActions(query), query.query].filter(Boolean).join(' · '),
      })}
      valuesOf={(query) => ({ ...valuesOf(query), id: query?.id })}
      save={save && ((list) => save({ queries: list.map((values) => ({ ...termsOf(values), id: values.id })) }))}
    >
      <QueryFields />
      <LibraryOrPreview />
      <ActionFields />
    </ItemList>
  );
}
