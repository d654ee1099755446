import { SHARINGS } from '@foreshore/shared/schemas/saved';
import { Button, Link as MuiLink } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { BellRing, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { LIST, trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import type { Output } from '../../../api/types.ts';
import { ActionMenu } from '../../../ui/action-menu.tsx';
import { Badge } from '../../../ui/chips.tsx';
import { confirm } from '../../../ui/confirm.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Row } from '../../../ui/layout.tsx';
import { Link } from '../../../ui/link.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../../ui/table/index.ts';
import { Mono, Muted, RelativeTime, Truncated, Unknown } from '../../../ui/text.tsx';
import { ExplorePage, searchLink } from '../explore-page.tsx';
import { type Draft, QueryModal } from './query-modal.tsx';
import { describeActions } from './terms.ts';

type Saved = Output<'savedQueries', 'get'>;

const ORIGINS = { provider: 'From your provider', tier: "The provider's tier" };

const COLUMNS: Column<Saved>[] = [
  {
    header: 'Name',
    cell: ({ name, query, problem }) => (
      <Row>
        <Truncated title={name}>
          <MuiLink component={Link} to={searchLink(query)}>
            {name}
          </MuiLink>
        </Truncated>
        {problem && (
          <Badge tone="bad" hint={problem}>
            Not acting
          </Badge>
        )}
      </Row>
    ),
  },
  { header: 'Query', width: 240, cell: ({ query }) => <Mono title={query}>{query}</Mono> },
  { header: 'On a new match', width: 190, cell: (saved) => describeActions(saved) || <Muted>Nothing</Muted> },
  {
    header: 'Matches',
    width: 80,
    align: 'right',
    cell: ({ matchesCount }) => (matchesCount === null ? <Unknown /> : formatCount(matchesCount)),
  },
  { header: 'Last match', width: 116, cell: ({ lastMatchAt }) => <RelativeTime value={lastMatchAt} /> },
  { header: 'Checked', width: 116, isOptional: true, cell: ({ checkedAt }) => <RelativeTime value={checkedAt} /> },
  {
    header: 'Who has it',
    width: 170,
    cell: ({ inheritedFrom, sharing }) => (inheritedFrom ? <Badge>{ORIGINS[inheritedFrom]}</Badge> : SHARINGS[sharing]),
  },
];

export default function SavedPage(): ReactNode {
  const can = useCan();
  const navigate = useNavigate();
  const paging = usePaging();
  const [draft, setDraft] = useState<Draft>();
  const maySave = can('add', 'SavedQuery');
  const mayChange = { private: maySave, shared: can('update', 'Asset'), all: can('update', 'Instance') };
  const remove = useMutation(
    trpc.savedQueries.remove.mutationOptions({
      meta: { success: 'The query has been removed', failure: 'Failed to remove the query' },
    }),
  );

  async function confirmRemoval({ id, name, sharing, tag, issue }: Saved): Promise<void> {
    const body = [
      sharing === 'all' ? 'It ends for every customer.' : 'This cannot be undone.',
      issue && 'The issues that it raised are withdrawn.',
      tag && 'Assets keep their tag.',
    ];
    const question = { title: `Remove ${name}?`, body: body.filter(Boolean).join(' '), action: 'Remove' };
    if (await confirm({ ...question, isDangerous: true })) remove.mutate({ id });
  }

  function rowActions(saved: Saved): ReactNode {
    const isChangeable = !saved.inheritedFrom && mayChange[saved.sharing];
    const copy = { ...saved, id: undefined, sharing: undefined, name: `Copy of ${saved.name}` };
    return (
      <ActionMenu
        icon
        label={`Actions for ${saved.name}`}
        actions={[
          isChangeable && { label: 'Edit', onClick: () => setDraft(saved) },
          maySave && { label: 'Make a copy', onClick: () => setDraft(copy) },
          isChangeable && { label: 'Remove', isDangerous: true, onClick: () => confirmRemoval(saved) },
        ]}
      />
    );
  }

  const add = maySave && (
    <Button variant="contained" startIcon={<Plus />} onClick={() => setDraft({})}>
      New query
    </Button>
  );
  return (
    <ExplorePage actions={add}>
      <DataTable
        label="Saved queries"
        columns={COLUMNS}
        query={useQuery(trpc.savedQueries.list.queryOptions(paging, LIST))}
        paging={paging}
        onOpen={({ query }) => void navigate(searchLink(query))}
        rowActions={maySave ? rowActions : undefined}
        empty={
          <EmptyState icon={BellRing} title="No saved queries">
            A saved query can notify you of a new match, tag it or raise an issue. Start from one in the{' '}
            <MuiLink component={Link} to="/search/library" underline="always">
              library
            </MuiLink>
            .
          </EmptyState>
        }
      />
      {draft && <QueryModal draft={draft} onClose={() => setDraft(undefined)} />}
    </ExplorePage>
  );
}
