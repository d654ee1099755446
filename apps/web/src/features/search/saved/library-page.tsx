import { MAX_PAGE_SIZE } from '@foreshore/shared/schemas/common';
import { Box, Button, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import { Badge } from '../../../ui/chips.tsx';
import { Row, Spacer } from '../../../ui/layout.tsx';
import { Link } from '../../../ui/link.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Mono, Muted } from '../../../ui/text.tsx';
import { HAIRLINE } from '../../../ui/theme/colours.ts';
import { ExplorePage, searchLink } from '../explore-page.tsx';
import { type Draft, QueryModal } from './query-modal.tsx';

const GRID = { display: 'grid', gridTemplateColumns: 'repeat(auto-fill, minmax(300px, 1fr))', gap: 1.5, m: 0, p: 0 };
const TILE = { display: 'flex', flexDirection: 'column', gap: 0.75, p: 1.5, border: HAIRLINE, borderRadius: 1.5 };

export default function LibraryPage(): ReactNode {
  const maySave = useCan()('add', 'SavedQuery');
  const [draft, setDraft] = useState<Draft>();
  const library = useQuery(trpc.savedQueries.library.queryOptions());
  const saved = useQuery(trpc.savedQueries.list.queryOptions({ size: MAX_PAGE_SIZE })).data?.data;
  return (
    <ExplorePage>
      <Loaded query={library}>
        {(queries) => (
          <Box component="ul" aria-label="Ready-made queries" sx={GRID}>
            {queries.map(({ description, ...terms }) => (
              <Box component="li" key={terms.name} sx={TILE}>
                <Typography component="h2" sx={{ fontWeight: 600 }}>
                  {terms.name}
                </Typography>
                <div>{description}</div>
                <Muted sx={{ flex: 1, fontSize: 12, overflowWrap: 'anywhere' }}>
                  <Mono>{terms.query}</Mono>
                </Muted>
                <Row>
                  {saved?.some(({ query }) => query === terms.query) && <Badge tone="accent">Saved</Badge>}
                  <Spacer />
                  <Button size="small" component={Link} to={searchLink(terms.query)} aria-label={`Run ${terms.name}`}>
                    Run
                  </Button>
                  {maySave && (
                    <Button size="small" aria-label={`Save ${terms.name}`} onClick={() => setDraft(terms)}>
                      Save
                    </Button>
                  )}
                </Row>
              </Box>
            ))}
          </Box>
        )}
      </Loaded>
      {draft && <QueryModal draft={draft} onClose={() => setDraft(undefined)} />}
    </ExplorePage>
  );
}
