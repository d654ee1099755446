import { acts, type QueryTerms, type Sharing, SHARINGS } from '@foreshore/shared/schemas/saved';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import { FormModal } from '../../../ui/form-modal.tsx';
import { SelectInput } from '../../../ui/form.tsx';
import { Preview } from './preview.tsx';
import { ActionFields, QueryFields } from './term-fields.tsx';
import { termsOf, type Values, valuesOf } from './terms.ts';

/** A saved query if it has an id, and otherwise what a new one starts from. */
export type Draft = Partial<QueryTerms & { id: string; sharing: Sharing }>;

const HINTS: Record<Sharing, string | undefined> = {
  private: undefined,
  shared: 'A query that notifies, tags or raises an issue is always shared.',
  all: 'Every approved tenant gets a copy, which acts on its own assets. You change it from this tenant.',
};

const meta = { success: 'The query has been saved', failure: false } as const;

export function QueryModal({ draft, onClose }: { draft: Draft; onClose: () => void }): ReactNode {
  const can = useCan();
  const mayShare = can('update', 'Asset');
  const { id, name, query } = draft;
  const form = useForm<Values & { sharing: Sharing }>({
    defaultValues: { ...valuesOf(mayShare ? draft : { name, query }), sharing: draft.sharing ?? 'private' },
  });
  const { sharing, ...values } = useWatch({ control: form.control }) as Values & { sharing: Sharing };
  const terms = termsOf(values);
  const isActing = acts(terms);
  useEffect(() => {
    if (isActing && sharing === 'private') form.setValue('sharing', 'shared');
  }, [form, isActing, sharing]);

  const add = useMutation(trpc.savedQueries.add.mutationOptions({ meta }));
  const change = useMutation(trpc.savedQueries.change.mutationOptions({ meta }));
  const save = (): Promise<unknown> =>
    id ? change.mutateAsync({ ...terms, sharing, id }) : add.mutateAsync({ ...terms, sharing });
  const { all, ...inTenant } = SHARINGS;

  return (
    <FormModal
      title={id ? 'Edit the query' : 'Save a query'}
      action="Save"
      form={form}
      onSubmit={save}
      onClose={onClose}
    >
      <QueryFields />
      <Preview terms={terms} isForAll={sharing === 'all'} />
      {mayShare && (
        <>
          <ActionFields />
          <SelectInput
            name="sharing"
            label="Who has it"
            hint={HINTS[sharing]}
            options={can('update', 'Instance') ? { ...inTenant, all } : inTenant}
          />
        </>
      )}
    </FormModal>
  );
}
