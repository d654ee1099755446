import { MAX_PRICES } from '@foreshore/shared/schemas/billing';
import { Box, Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useFieldArray, useForm } from 'react-hook-form';
import { trpc } from '../../../api/client.ts';
import type { Output } from '../../../api/types.ts';
import { FormModal } from '../../../ui/form-modal.tsx';
import { TextInput } from '../../../ui/form.tsx';
import { IconAction } from '../../../ui/icon-action.tsx';
import { Row } from '../../../ui/layout.tsx';
import { Muted } from '../../../ui/text.tsx';

const BLANK = { key: '', monthly: '', yearly: '' };

export function PriceListModal({
  pricing,
  onClose,
}: {
  pricing: Output<'billing', 'pricing'>;
  onClose: () => void;
}): ReactNode {
  const save = useMutation(
    trpc.plans.setPrices.mutationOptions({ meta: { success: 'Price list saved', failure: false } }),
  );
  const { monthly: byMonth, yearly: byYear } = pricing.plan_schema;
  const saved = byMonth.price_list.map(({ key, value }, index) => ({
    key: String(key),
    monthly: String(value),
    yearly: String(byYear.price_list[index]?.value),
  }));
  const form = useForm({ defaultValues: { rows: saved.length > 0 ? saved : [BLANK] } });
  const { fields, append, remove } = useFieldArray({ control: form.control, name: 'rows' });

  return (
    <FormModal
      title="Price list"
      action="Save"
      form={form}
      onClose={onClose}
      onSubmit={({ rows }) =>
        save.mutateAsync({
          prices: rows.map(({ key, monthly, yearly }) => ({
            key: Number(key),
            monthly: Number(monthly),
            yearly: Number(yearly || (Number(monthly) * 10).toFixed(2)),
          })),
        })
      }
    >
      <Muted>In US dollars. Those who have subscribed keep their price.</Muted>
      {fields.map(({ id }, index) => (
        <Row key={id} sx={{ alignItems: 'end' }}>
          <TextInput name={`rows.${index}.key`} label="Assets" type="number" />
          <TextInput name={`rows.${index}.monthly`} label="Monthly" type="number" />
          <TextInput name={`rows.${index}.yearly`} label="Yearly" type="number" placeholder="10 × monthly" />
          <IconAction label={`Remove plan ${index + 1}`} icon={Trash2} onClick={() => remove(index)} />
        </Row>
      ))}
      <Box>
        <Button startIcon={<Plus />} disabled={fields.length >= MAX_PRICES} onClick={() => append(BLANK)}>
          Add a plan
        </Button>
      </Box>
    </FormModal>
  );
}
