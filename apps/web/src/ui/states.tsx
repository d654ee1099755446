import { Box, Button, CircularProgress, Stack, Typography } from '@mui/material';
import { CircleAlert, Inbox, type LucideIcon, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { errorCode, errorText } from '../api/errors.ts';
import { tone, type ToneName } from './theme/colours.ts';
import { useViewParams } from './view-params.tsx';

interface EmptyProps {
  title: string;
  icon?: LucideIcon;
  tone?: ToneName;
  /** The next step. */
  action?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({
  title,
  icon: Icon = Inbox,
  tone: name = 'neutral',
  action,
  children,
}: EmptyProps): ReactNode {
  return (
    <Stack sx={{ alignItems: 'center', justifyContent: 'center', textAlign: 'center', height: '100%', px: 3, py: 4 }}>
      <Box
        sx={{ display: 'flex', p: 1.25, mb: 1.5, borderRadius: 1.5, color: tone(name).text, bgcolor: tone(name).fill }}
      >
        <Icon />
      </Box>
      <Typography sx={{ fontWeight: 600 }}>{title}</Typography>
      {children && (
        <Typography color="textSecondary" sx={{ maxWidth: 420, mt: 0.25, textWrap: 'balance' }}>
          {children}
        </Typography>
      )}
      {action && <Box sx={{ mt: 2 }}>{action}</Box>}
    </Stack>
  );
}

export const Loading = ({ label }: { label?: string }): ReactNode => (
  <Box sx={{ display: 'grid', placeItems: 'center', alignContent: 'center', gap: 1, height: '100%', minHeight: 120 }}>
    <CircularProgress size={20} aria-label="Loading..." />
    {label && <Typography color="textSecondary">{label}</Typography>}
  </Box>
);

/** The part of a TanStack query that these components read. */
export interface QueryLike<Data> {
  data: Data | undefined;
  error: unknown;
  refetch: () => unknown;
}

function UnreadableFilter({ error }: { error: unknown }): ReactNode {
  const { setFilters } = useViewParams();
  return (
    <EmptyState
      icon={SearchX}
      tone="warning"
      title="A filter cannot be read"
      action={<Button onClick={() => setFilters('')}>Clear filters</Button>}
    >
      {errorText(error)}
    </EmptyState>
  );
}

export function Failure({ query: { error, refetch } }: { query: QueryLike<unknown> }): ReactNode {
  const { filters } = useViewParams();
  if (errorCode(error) === 'NOT_FOUND') return <EmptyState icon={SearchX} title={errorText(error)} />;
  if (errorCode(error) === 'UNPROCESSABLE_CONTENT' && filters) return <UnreadableFilter error={error} />;
  return (
    <EmptyState
      icon={CircleAlert}
      tone="bad"
      title="This could not be loaded"
      action={<Button onClick={() => refetch()}>Try again</Button>}
    >
      {errorText(error)}
    </EmptyState>
  );
}

export interface LoadedProps<Query extends QueryLike<unknown>> {
  query: Query;
  children: (data: Exclude<Query['data'], undefined>) => ReactNode;
}

/** Shows a spinner or the failure until a query has its data. */
export function Loaded<Query extends QueryLike<unknown>>({ query, children }: LoadedProps<Query>): ReactNode {
  if (query.data !== undefined) return children(query.data as Exclude<Query['data'], undefined>);
  return query.error ? <Failure query={query} /> : <Loading />;
}
