import { Alert, Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../api/client.ts';
import { CheckInput, Form, TextInput } from '../../ui/form.tsx';
import { Modal } from '../../ui/modal.tsx';
import { ExternalLink } from '../../ui/text.tsx';
import type { Source } from './source-state.tsx';

export function SourceModal({ source, onClose }: { source: Source; onClose: () => void }): ReactNode {
  const formId = useId();
  const save = useMutation(
    trpc.sources.update.mutationOptions({ meta: { success: 'Source updated', failure: false } }),
  );
  const defaultValues = {
    isEnabled: source.isEnabled,
    apiKey: '',
    removesKey: false,
    monthlyBudget: String(source.monthlyBudget ?? ''),
  };
  const form = useForm({ defaultValues });

  async function submit({ isEnabled, apiKey, removesKey, monthlyBudget }: typeof defaultValues): Promise<void> {
    if (!/^\d*$/.test(monthlyBudget.trim()))
      return form.setError('monthlyBudget', { message: 'Give a whole number, or leave it empty.' });
    await save.mutateAsync({
      id: source.id,
      isEnabled,
      apiKey: apiKey.trim() || (removesKey ? null : undefined),
      monthlyBudget: monthlyBudget.trim() ? Number(monthlyBudget) : null,
    });
    onClose();
  }

  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" form={formId} variant="contained" loading={save.isPending}>
        Save
      </Button>
    </>
  );
  return (
    <Modal title={source.name} width="xs" onClose={onClose} actions={actions}>
      <Form id={formId} form={form} onSubmit={submit}>
        {source.restriction && (
          <Alert severity="warning">
            {source.restriction} Read <ExternalLink href={source.website}>its terms</ExternalLink> before you turn it
            on.
          </Alert>
        )}
        <CheckInput name="isEnabled" label="Ask this source, for every tenant" />
        {source.key !== 'none' && (
          <TextInput
            name="apiKey"
            type="password"
            autoComplete="off"
            label={source.key === 'optional' ? 'API key (optional)' : 'API key'}
            placeholder={source.hasKey ? 'A key is saved. Type another to replace it.' : undefined}
            hint={source.keyHint ?? 'It is stored encrypted, and never shown again.'}
          />
        )}
        {source.hasKey && <CheckInput name="removesKey" label="Remove the saved key" />}
        <TextInput
          name="monthlyBudget"
          label="Requests a month"
          placeholder="No limit"
          hint="Split evenly among the tenants that have a verified root."
        />
      </Form>
    </Modal>
  );
}
