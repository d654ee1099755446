import { hostLabel } from '@foreshore/shared/hostnames';
import { acts, QUERY_CHANNELS, type QueryTerms } from '@foreshore/shared/schemas/saved';
import { plural } from '@foreshore/shared/text';
import { Alert, Box, Stack } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { errorText } from '../../../api/errors.ts';
import { formatCount } from '../../../ui/format.ts';
import { Mono, Muted } from '../../../ui/text.tsx';
import { HAIRLINE } from '../../../ui/theme/colours.ts';
import { useDebounced } from '../../../ui/use-debounced.ts';

function effectOf({ tag, issue }: QueryTerms, total: number): string {
  const effects = [tag && `tags ${total === 1 ? 'it' : 'them'}`, issue && `raises ${plural(total, 'issue')}`];
  const done = effects.filter(Boolean).join(' and ');
  return `${done && `Saving ${done}. `}Only later matches are notified.`;
}

/** What matches now, and what saving would do about it. */
export function Preview({ terms, isForAll }: { terms: QueryTerms; isForAll: boolean }): ReactNode {
  const query = useDebounced(terms.query);
  const { data, error } = useQuery(
    trpc.savedQueries.preview.queryOptions(
      { query, raisesIssue: terms.issue !== null },
      { enabled: query !== '', placeholderData: keepPreviousData },
    ),
  );
  if (!query) return null;
  if (!data) return <Muted>{error ? `No preview. ${errorText(error)}` : 'Loading the preview...'}</Muted>;

  const { total, sample, channels, warnings } = data;
  const silent = terms.notify.filter((channel) => !channels.includes(channel));
  return (
    <Stack component="section" aria-label="Preview" spacing={0.5} sx={{ p: 1.5, border: HAIRLINE, borderRadius: 1 }}>
      <div>
        <b>
          {total === 0 ? 'No asset' : plural(total, 'asset')} {total > 1 ? 'match' : 'matches'} now
          {isForAll && ' in this tenant'}.
        </b>{' '}
        {total > 0 && acts(terms) && effectOf(terms, total)}
      </div>
      {sample.map((hit) => (
        <Box key={hit.id} sx={{ fontSize: 12, overflowWrap: 'anywhere' }}>
          <Mono>{hostLabel(hit, hit.hostnames)}</Mono> <Muted>{hit.service ?? hit.title}</Muted>
        </Box>
      ))}
      {total > sample.length && <Muted sx={{ fontSize: 12 }}>and {formatCount(total - sample.length)} more</Muted>}
      {warnings.map(({ message }) => (
        <Alert key={message} severity="warning">
          {message}
        </Alert>
      ))}
      {silent.length > 0 && (
        <Alert severity="warning">
          Nothing is set up to receive matches by {silent.map((channel) => QUERY_CHANNELS[channel]).join(' or ')}. An
          admin can change that under Integrations.
        </Alert>
      )}
    </Stack>
  );
}
