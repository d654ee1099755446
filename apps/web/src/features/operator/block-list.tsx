import { newBlockedNetwork } from '@foreshore/shared/schemas/operator';
import { zodResolver } from '@hookform/resolvers/zod';
import { Button } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Ban, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { LIST, trpc } from '../../api/client.ts';
import type { Output } from '../../api/types.ts';
import { confirm } from '../../ui/confirm.tsx';
import { FormModal } from '../../ui/form-modal.tsx';
import { TextInput } from '../../ui/form.tsx';
import { IconAction } from '../../ui/icon-action.tsx';
import { Card } from '../../ui/layout.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { Mono, RelativeTime } from '../../ui/text.tsx';

type Entry = Output<'instance', 'block'>;

const COLUMNS: Column<Entry>[] = [
  { header: 'Range', width: 240, cell: ({ range }) => <Mono>{range}</Mono> },
  { header: 'Reason', cell: ({ reason }) => reason },
  { header: 'Added by', width: 220, cell: ({ addedBy }) => addedBy },
  { header: 'Added', width: 130, cell: ({ createdAt }) => <RelativeTime value={createdAt} /> },
];

function BlockModal({ onClose }: { onClose: () => void }): ReactNode {
  const block = useMutation(trpc.instance.block.mutationOptions({ meta: { success: 'Blocked', failure: false } }));
  const form = useForm({ resolver: zodResolver(newBlockedNetwork) });
  return (
    <FormModal
      title="Block a network"
      action="Block"
      form={form}
      onSubmit={(entry) => block.mutateAsync(entry)}
      onClose={onClose}
    >
      <TextInput name="range" label="Address or range" placeholder="192.0.2.0/24" />
      <TextInput name="reason" label="Reason" />
    </FormModal>
  );
}

export function BlockList(): ReactNode {
  const paging = usePaging({ size: 10 });
  const [isAdding, setAdding] = useState(false);
  const unblock = useMutation(trpc.instance.unblock.mutationOptions({ meta: { success: 'Unblocked' } }));

  async function remove({ id, range }: Entry): Promise<void> {
    const question = { title: `Unblock ${range}?`, body: 'Scans may contact it again.', action: 'Unblock' };
    if (await confirm(question)) unblock.mutate({ id });
  }

  return (
    <Card
      isFlush
      title="Block list"
      description="Never contacted, for any tenant. A new entry takes hold within seconds."
      actions={<Button onClick={() => setAdding(true)}>Block a network</Button>}
    >
      <DataTable
        isBare
        label="Block list"
        columns={COLUMNS}
        query={useQuery(trpc.instance.blockList.queryOptions(paging, LIST))}
        paging={paging}
        empty={<EmptyState icon={Ban} title="Nothing is blocked" />}
        rowActions={(entry) => (
          <IconAction label={`Unblock ${entry.range}`} icon={Trash2} onClick={() => remove(entry)} />
        )}
      />
      {isAdding && <BlockModal onClose={() => setAdding(false)} />}
    </Card>
  );
}
