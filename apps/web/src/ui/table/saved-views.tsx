import { SAVED_LIMITS } from '@foreshore/shared/schemas/saved';
import { useMutation } from '@tanstack/react-query';
import { Bookmark, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import { ActionMenu } from '../action-menu.tsx';
import { FormModal } from '../form-modal.tsx';
import { CheckInput, TextInput } from '../form.tsx';
import { useViewParams } from '../view-params.tsx';
import { useViews } from './use-views.ts';

function NameView({ table, filters, onClose }: { table: string; filters: string; onClose: () => void }): ReactNode {
  const form = useForm({ defaultValues: { name: '', isShared: false } });
  const save = useMutation(trpc.savedViews.save.mutationOptions({ meta: { failure: false } }));
  return (
    <FormModal
      title="Save this view"
      action="Save"
      form={form}
      onSubmit={(values) => save.mutateAsync({ ...values, table, filters })}
      onClose={onClose}
    >
      <TextInput name="name" label="Name" inputProps={{ maxLength: SAVED_LIMITS.name }} />
      {useCan()('update', 'Asset') && <CheckInput name="isShared" label="Share it with everyone in this tenant" />}
    </FormModal>
  );
}

/** Sets of filters under a name. */
export function SavedViews({ table }: { table: string }): ReactNode {
  const can = useCan();
  const { filters, setFilters } = useViewParams();
  const views = useViews(table);
  const [isNaming, setNaming] = useState(false);
  const remove = useMutation(trpc.savedViews.remove.mutationOptions());
  const maySave = can('add', 'SavedQuery');
  const current = views.find((view) => view.filters === filters);
  const removableId = (current?.isShared ? can('update', 'Asset') : maySave) && current?.id;
  return (
    <>
      <ActionMenu
        label="Saved views"
        icon={Bookmark}
        actions={[
          ...views.map((view) => ({
            label: view.isShared ? `${view.name} (shared)` : view.name,
            isChecked: view === current,
            onClick: () => setFilters(view.filters),
          })),
          maySave && { label: 'Save this view', icon: Plus, onClick: () => setNaming(true) },
          !!removableId && {
            label: 'Forget this view',
            icon: Trash2,
            onClick: () => remove.mutate({ id: removableId }),
          },
        ]}
      />
      {isNaming && <NameView table={table} filters={filters} onClose={() => setNaming(false)} />}
    </>
  );
}
