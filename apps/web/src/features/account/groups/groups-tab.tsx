import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Bug, Pencil, Plus, Trash2, Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { LIST, trpc } from '../../../api/client.ts';
import { ActionMenu } from '../../../ui/action-menu.tsx';
import { confirm } from '../../../ui/confirm.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../../ui/table/index.ts';
import { Mono, Muted } from '../../../ui/text.tsx';
import { type Group, GroupWizard } from './wizard.tsx';

const SHOWN = 2;

const firstFew = (names: string[]): ReactNode => (
  <>
    {names.slice(0, SHOWN).join(', ')}
    {names.length > SHOWN && <Muted title={names.slice(SHOWN).join(', ')}> +{names.length - SHOWN}</Muted>}
  </>
);

const COLUMNS: Column<Group>[] = [
  { header: 'Name', width: 260, cell: ({ name }) => name },
  { header: 'Assets', cell: ({ assets }) => <Mono>{firstFew(assets.map(({ value }) => value))}</Mono> },
  { header: 'Members', cell: ({ members }) => firstFew(members.map(({ email }) => email)) },
];

export default function GroupsTab(): ReactNode {
  const navigate = useNavigate();
  const paging = usePaging();
  const query = useQuery(trpc.groups.list.queryOptions({ page: paging.page, size: paging.size }, LIST));
  const remove = useMutation(trpc.groups.remove.mutationOptions({ meta: { success: 'Group deleted' } }));
  const [editing, edit] = useState<{ group?: Group }>();

  async function askToDelete({ id, name }: Group): Promise<void> {
    const body = 'Its assets and members stay as they are.';
    if (await confirm({ title: `Delete ${name}?`, body, action: 'Delete', isDangerous: true })) remove.mutate({ id });
  }

  return (
    <>
      <DataTable
        label="Groups"
        columns={COLUMNS}
        query={query}
        paging={paging}
        onOpen={(group) => edit({ group })}
        rowActions={(group) => (
          <ActionMenu
            icon
            label={`Actions for ${group.name}`}
            actions={[
              { label: 'Edit', icon: Pencil, onClick: () => edit({ group }) },
              { label: 'View issues', icon: Bug, onClick: () => navigate(`/issues/open?userGroupID=${group.id}`) },
              { label: 'Delete', icon: Trash2, isDangerous: true, onClick: () => askToDelete(group) },
            ]}
          />
        )}
        actions={
          <Button size="small" variant="contained" startIcon={<Plus />} onClick={() => edit({})}>
            Create group
          </Button>
        }
        empty={
          <EmptyState icon={Users} title="No groups yet">
            A group names some assets and the people who look after them. It filters lists and reports, and hides
            nothing from anyone.
          </EmptyState>
        }
      />
      {editing && <GroupWizard group={editing.group} onClose={() => edit(undefined)} />}
    </>
  );
}
