import { Box, Stack } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { Badge } from '../../../ui/chips.tsx';
import { formatDateTime, withLocalDates } from '../../../ui/format.ts';
import { Loaded } from '../../../ui/states.tsx';
import { Pager, usePaging } from '../../../ui/table/paging.tsx';
import { Muted } from '../../../ui/text.tsx';
import { colour } from '../../../ui/theme/colours.ts';

const ENTRY = { pl: 1.5, borderLeft: `2px solid ${colour.border}`, overflowWrap: 'anywhere', whiteSpace: 'pre-line' };

export function History({ id }: { id: string }): ReactNode {
  const paging = usePaging();
  return (
    <Loaded query={useQuery(trpc.issues.history.queryOptions({ id, ...paging }, LIST))}>
      {({ data, pagination: { totalItems } }) => (
        <>
          <Stack component="ol" aria-label="History" spacing={1.75} sx={{ m: 0, p: 0, listStyle: 'none' }}>
            {data.map(({ id: key, text, note, isNoteInternal, actor, createdAt }) => (
              <Box key={key} component="li" sx={ENTRY}>
                <Box sx={{ fontWeight: 500 }}>{withLocalDates(text)}</Box>
                {note && (
                  <div>
                    <span>“{note}”</span> {isNoteInternal && <Badge tone="accent">Internal</Badge>}
                  </div>
                )}
                <Muted sx={{ fontSize: 12 }}>
                  {actor?.email ?? 'The scanner'} · {formatDateTime(createdAt)}
                </Muted>
              </Box>
            ))}
          </Stack>
          {totalItems > paging.size && <Pager paging={paging} total={totalItems} />}
        </>
      )}
    </Loaded>
  );
}
