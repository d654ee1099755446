import { groupName } from '@foreshore/shared/schemas/groups';
import { zodResolver } from '@hookform/resolvers/zod';
import { Box, Button, Step, StepLabel, Stepper } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useId, useState } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { api } from '../../../api/client.ts';
import { fieldErrors } from '../../../api/errors.ts';
import { useSession } from '../../../api/session.ts';
import type { Input, Output } from '../../../api/types.ts';
import { Form, TextInput } from '../../../ui/form.tsx';
import { Modal } from '../../../ui/modal.tsx';
import { AssetPicker } from './asset-picker.tsx';
import { MemberPicker } from './member-picker.tsx';

export type Group = Output<'groups', 'get'>;

const STEPS = ['Name', 'Assets', 'Members'];
const schema = z.object({ name: groupName });

export function GroupWizard({ group, onClose }: { group?: Group; onClose: () => void }): ReactNode {
  const formId = useId();
  const session = useSession();
  const [step, setStep] = useState(0);
  const [assets, setAssets] = useState(group?.assets ?? []);
  const [memberIds, setMemberIds] = useState(group?.members.map(({ id }) => id) ?? [session.id]);
  const form = useForm({ resolver: zodResolver(schema), defaultValues: { name: group?.name ?? '' } });
  const save = useMutation({
    mutationFn: (values: Input<'groups', 'create'>) =>
      group ? api.groups.update.mutate({ id: group.id, ...values }) : api.groups.create.mutate(values),
    meta: { success: group ? 'Group saved' : 'Group created', failure: false },
    onSuccess: onClose,
    onError: (error) => fieldErrors(error).name && setStep(0),
  });
  const isLast = step === STEPS.length - 1;

  async function next({ name }: { name: string }): Promise<void> {
    if (!isLast) return setStep(step + 1);
    await save.mutateAsync({ name, assets, members: memberIds.map((id) => ({ id })) });
    return undefined;
  }

  const actions = (
    <>
      <Button onClick={() => (step > 0 ? setStep(step - 1) : onClose())}>{step > 0 ? 'Back' : 'Cancel'}</Button>
      <Button
        type="submit"
        form={formId}
        variant="contained"
        loading={save.isPending}
        disabled={(step === 1 && assets.length === 0) || (isLast && memberIds.length === 0)}
      >
        {isLast ? 'Finish' : 'Next'}
      </Button>
    </>
  );
  return (
    <Modal title={group ? 'Edit group' : 'Create group'} onClose={onClose} actions={actions}>
      <Stepper activeStep={step} sx={{ mb: 2.5 }}>
        {STEPS.map((label) => (
          <Step key={label}>
            <StepLabel>{label}</StepLabel>
          </Step>
        ))}
      </Stepper>
      <Form id={formId} form={form} onSubmit={next}>
        <Box sx={{ minHeight: 220 }}>
          {step === 0 && <TextInput name="name" label="Group name" autoComplete="off" placeholder="Such as Payments" />}
          {step === 1 && <AssetPicker chosen={assets} onChange={setAssets} />}
          {isLast && (
            <MemberPicker chosen={memberIds} creatorId={group ? group.creatorId : session.id} onChange={setMemberIds} />
          )}
        </Box>
      </Form>
    </Modal>
  );
}
