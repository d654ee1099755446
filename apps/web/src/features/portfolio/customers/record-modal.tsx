import { REPORT_FREQUENCIES } from '@foreshore/shared/schemas/customers';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../../api/client.ts';
import { useCan, useSession } from '../../../api/session.ts';
import { FormModal } from '../../../ui/form-modal.tsx';
import { TextInput } from '../../../ui/form.tsx';
import { KeyValues } from '../../../ui/key-values.tsx';
import { Modal } from '../../../ui/modal.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { contactText, type CustomerRecord, inputOf, RecordFields, valuesOf } from './record-fields.tsx';

/** What the user may do with the record of one of their tenants. */
export function useRecordRights(): (id: string) => { mayRead: boolean; mayChange: boolean } {
  const { tenants, isOperator } = useSession();
  const can = useCan();
  return (id) => {
    const tenant = tenants.find((one) => one.id === id && (one.isStaff || isOperator));
    return { mayRead: tenant !== undefined, mayChange: tenant?.role === 'admin' && can('update', 'Customer') };
  };
}

function RecordForm({ record, onClose }: { record: CustomerRecord; onClose: () => void }): ReactNode {
  const form = useForm({ defaultValues: valuesOf(record) });
  const change = useMutation(
    trpc.customers.change.mutationOptions({ meta: { success: 'Record saved', failure: false } }),
  );
  return (
    <FormModal
      title={record.name}
      action="Save"
      form={form}
      onClose={onClose}
      onSubmit={(values) => change.mutateAsync({ ...inputOf(values), id: record.id })}
    >
      <TextInput name="name" label="Name" />
      <RecordFields
        tier={record.tier}
        authoriserHint="Approving a root records this person, unless you name another."
      />
    </FormModal>
  );
}

export function RecordModal({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useQuery(trpc.customers.get.queryOptions({ id }, { gcTime: 0 }));
  const { mayChange } = useRecordRights()(id);
  if (mayChange && query.isLoading) return null;
  if (mayChange && query.data) return <RecordForm record={query.data} onClose={onClose} />;
  return (
    <Modal title={query.data?.name ?? 'Customer'} onClose={onClose}>
      <Loaded query={query}>
        {(record) => (
          <KeyValues
            items={{
              Tier: record.tier?.name ?? 'None',
              Contacts: record.contacts.map(contactText).join(', '),
              'Executive summary': record.reportEvery && REPORT_FREQUENCIES[record.reportEvery],
              'Authorised by': record.authorisedBy,
              Contract: record.contractReference,
              'End date': record.endDate,
              'External id': record.externalId,
            }}
          />
        )}
      </Loaded>
    </Modal>
  );
}
