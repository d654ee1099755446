import { Checkbox } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import type { Output } from '../../api/types.ts';
import { Modal } from '../../ui/modal.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../ui/table/index.ts';
import { CodeBlock, RelativeTime } from '../../ui/text.tsx';
import { OperatorPage } from '../../widgets/operator-page.tsx';

type Message = Output<'instance', 'messages'>['data'][number];

function Handled({ id, handledAt }: Message): ReactNode {
  const mark = useMutation(trpc.instance.markMessage.mutationOptions());
  return (
    <Checkbox
      checked={handledAt !== null}
      slotProps={{ input: { 'aria-label': 'Handled' } }}
      onClick={(event) => event.stopPropagation()}
      onChange={(_, isHandled) => mark.mutate({ id, isHandled })}
    />
  );
}

const COLUMNS: Column<Message>[] = [
  { header: 'From', width: 220, cell: ({ email }) => email },
  { header: 'Tenant', width: 150, cell: ({ tenant }) => tenant?.name },
  { header: 'To', width: 116, cell: ({ channel }) => (channel === 'sales' ? 'Sales' : 'Service Desk') },
  { header: 'Message', cell: ({ message }) => message },
  { header: 'Written', width: 124, cell: ({ createdAt }) => <RelativeTime value={createdAt} /> },
  { header: 'Handled', width: 84, cell: (message) => <Handled {...message} /> },
];

export default function MessagesPage(): ReactNode {
  const paging = usePaging();
  const [shown, setShown] = useState<Message>();
  return (
    <OperatorPage>
      <DataTable
        label="Messages"
        columns={COLUMNS}
        query={useQuery(trpc.instance.messages.queryOptions(paging, LIST))}
        paging={paging}
        onOpen={setShown}
        empty={<EmptyState title="Nobody has used the contact form" />}
      />
      {shown && (
        <Modal title={`From ${shown.email}`} onClose={() => setShown(undefined)}>
          <CodeBlock>{shown.message}</CodeBlock>
        </Modal>
      )}
    </OperatorPage>
  );
}
