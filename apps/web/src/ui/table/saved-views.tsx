import { Button } from '@mui/material';
import { Bookmark, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { useSession } from '../../api/session.ts';
import { ActionMenu } from '../action-menu.tsx';
import { Form, TextInput } from '../form.tsx';
import { Modal } from '../modal.tsx';
import { useStored } from '../use-stored.ts';
import { useViewParams } from '../view-params.tsx';

interface View {
  name: string;
  filters: string;
}

function NameView({ onSave, onClose }: { onSave: (name: string) => void; onClose: () => void }): ReactNode {
  const form = useForm({ defaultValues: { name: '' } });
  const save = ({ name }: { name: string }): void => {
    if (!name.trim()) return form.setError('name', { message: 'Name is required.' });
    onSave(name.trim());
    onClose();
  };
  return (
    <Modal
      title="Save this view"
      width="xs"
      onClose={onClose}
      actions={
        <Button variant="contained" type="submit" form="view">
          Save
        </Button>
      }
    >
      <Form id="view" form={form} onSubmit={save}>
        <TextInput name="name" label="Name" hint="Views are kept in this browser." inputProps={{ maxLength: 60 }} />
      </Form>
    </Modal>
  );
}

/** Sets of filters under a name. */
export function SavedViews({ table }: { table: string }): ReactNode {
  const { filters, setFilters } = useViewParams();
  const [views, setViews] = useStored<View[]>(`views.${useSession().tenant?.id}.${table}`, []);
  const [isNaming, setNaming] = useState(false);
  const current = views.find((view) => view.filters === filters);
  const without = (name: string): View[] => views.filter((view) => view.name !== name);
  return (
    <>
      <ActionMenu
        label="Saved views"
        icon={Bookmark}
        actions={[
          ...views.map((view) => ({
            label: view.name,
            isChecked: view === current,
            onClick: () => setFilters(view.filters),
          })),
          current
            ? { label: 'Forget this view', icon: Trash2, onClick: () => setViews(without(current.name)) }
            : { label: 'Save this view', icon: Plus, onClick: () => setNaming(true) },
        ]}
      />
      {isNaming && (
        <NameView onSave={(name) => setViews([...without(name), { name, filters }])} onClose={() => setNaming(false)} />
      )}
    </>
  );
}
