import { Box, Button } from '@mui/material';
import { Pencil, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type DefaultValues, type FieldValues, useForm } from 'react-hook-form';
import { errorText } from '../../../api/errors.ts';
import { FormModal } from '../../../ui/form-modal.tsx';
import { IconAction } from '../../../ui/icon-action.tsx';
import { Card } from '../../../ui/layout.tsx';
import { RemoveAction } from '../../../ui/remove-action.tsx';
import { SettingRow } from '../../../ui/setting-row.tsx';
import { Muted } from '../../../ui/text.tsx';
import { toast } from '../../../ui/toast.ts';

interface Props<Item, Values extends FieldValues> {
  title: string;
  description: string;
  /** What one item is called. */
  noun: string;
  items: Item[];
  describe: (item: Item) => { label: string; hint: string };
  /** For the form. A new item has no argument. */
  valuesOf: (item?: Item) => Values;
  /** Is given the whole list. Absent for someone who may only look. */
  save?: (list: Values[]) => Promise<unknown>;
  /** The form's fields. */
  children: ReactNode;
}

function ItemModal<Values extends FieldValues>({
  values,
  ...modal
}: {
  title: string;
  values: Values;
  onSubmit: (values: Values) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  const form = useForm<Values>({ defaultValues: values as DefaultValues<Values> });
  return <FormModal action="Save" form={form} {...modal} />;
}

/** One of a tier's lists, with a form to add or change an item. */
export function ItemList<Item, Values extends FieldValues>(props: Props<Item, Values>): ReactNode {
  const { title, description, noun, items, describe, valuesOf, save, children } = props;
  const [place, setPlace] = useState<number>();
  const list = items.map((item) => valuesOf(item));
  const remove = (index: number): void =>
    void save?.(list.toSpliced(index, 1)).catch((error: unknown) => toast.error(errorText(error)));
  const add = save && (
    <Button size="small" startIcon={<Plus />} onClick={() => setPlace(items.length)}>
      Add {noun}
    </Button>
  );
  return (
    <Card title={title} description={description} actions={add}>
      {items.map(describe).map((row, index) => (
        // oxlint-disable-next-line react/no-array-index-key -- an alert has no id, and the rows hold no state
        <SettingRow key={index} {...row}>
          {save && (
            <Box sx={{ flexShrink: 0 }}>
              <IconAction label={`Edit ${row.label}`} icon={Pencil} onClick={() => setPlace(index)} />
              <RemoveAction
                name={`this ${noun}`}
                consequence="It ends for every customer on this tier."
                onRemove={() => remove(index)}
              />
            </Box>
          )}
        </SettingRow>
      ))}
      {items.length === 0 && <Muted>None.</Muted>}
      {save && place !== undefined && (
        <ItemModal
          title={`${place < items.length ? 'Edit the' : 'New'} ${noun}`}
          values={valuesOf(items[place])}
          onSubmit={(values) => save(list.toSpliced(place, 1, values))}
          onClose={() => setPlace(undefined)}
        >
          {children}
        </ItemModal>
      )}
    </Card>
  );
}
