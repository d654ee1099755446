import { MAX_REASON_LENGTH, RULE_ACTIONS } from '@foreshore/shared/schemas/rules';
import { Autocomplete, Button, TextField } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import { useController, useForm, useWatch } from 'react-hook-form';
import { LIST, trpc } from '../../../api/client.ts';
import { useSession } from '../../../api/session.ts';
import type { Output } from '../../../api/types.ts';
import { SelectInput } from '../../../ui/choice-inputs.tsx';
import { Field } from '../../../ui/field.tsx';
import { CheckInput, Form, TextInput } from '../../../ui/form.tsx';
import { dayOf } from '../../../ui/format.ts';
import { Row } from '../../../ui/layout.tsx';
import { Modal } from '../../../ui/modal.tsx';
import { Muted } from '../../../ui/text.tsx';
import { useDebounced } from '../../../ui/use-debounced.ts';
import { useLock } from '../../../widgets/locks.tsx';
import { numberOrNull } from '../../../widgets/policy-card.tsx';
import { AssetSearch } from '../asset-search.tsx';
import { endOf, ExpiryInput } from '../expiry-input.tsx';

export type Rule = Output<'rules', 'add'>;

type Values = Pick<Rule, 'action' | 'isShared'> &
  Record<'score' | 'reason' | 'alertId' | 'tag' | 'assetId' | 'expiresAt', string>;

const { rerate: _rerate, ...STATUS_ACTIONS } = RULE_ACTIONS;

const meta = { success: 'The rule has been saved', failure: false as const };

export function CheckOrCveInput(): ReactNode {
  const id = useId();
  const { field, fieldState } = useController<Values, 'alertId'>({ name: 'alertId' });
  const nameIncludes = useDebounced(field.value.slice(0, 255), 200);
  const found = useQuery(trpc.issues.unique.queryOptions({ nameIncludes }, LIST)).data?.data ?? [];
  return (
    <Field id={id} label="Check or CVE" problem={fieldState.error?.message}>
      <Autocomplete
        id={id}
        freeSolo
        size="small"
        options={found.map(({ alertId }) => alertId)}
        filterOptions={(options) => options}
        inputValue={field.value}
        onInputChange={(event, text) => event && field.onChange(text)}
        renderOption={({ key, ...option }, alertId) => (
          <li key={key} {...option}>
            {found.find((issue) => issue.alertId === alertId)?.name}
          </li>
        )}
        renderInput={(input) => <TextField {...input} error={fieldState.invalid} placeholder="Any" />}
      />
    </Field>
  );
}

function SubtreeInput(): ReactNode {
  const id = useId();
  const { field } = useController<Values, 'assetId'>({ name: 'assetId' });
  return (
    <Field id={id} label="Asset, with all under it">
      <AssetSearch
        id={id}
        label="Any"
        assetId={field.value || undefined}
        onChange={(assetId) => field.onChange(assetId ?? '')}
      />
    </Field>
  );
}

/** Changes `rule` if it has an id, and otherwise starts a new one from it. */
export function RuleModal({ rule, onClose }: { rule: Partial<Rule>; onClose: () => void }): ReactNode {
  const formId = useId();
  const isStaff = useSession().tenant?.isStaff ?? false;
  const form = useForm<Values>({
    defaultValues: {
      action: rule.action ?? 'accept',
      score: `${rule.score ?? ''}`,
      reason: rule.reason ?? '',
      isShared: !isStaff || Boolean(rule.isShared),
      alertId: rule.alertId ?? '',
      tag: rule.tag ?? '',
      assetId: rule.assetId ?? '',
      expiresAt: rule.expiresAt ? dayOf(rule.expiresAt) : '',
    },
  });
  const isScoreLocked = useLock('dueDates');
  const isRerating = useWatch({ control: form.control, name: 'action' }) === 'rerate';
  const add = useMutation(trpc.rules.add.mutationOptions({ meta, onSuccess: onClose }));
  const replace = useMutation(trpc.rules.replace.mutationOptions({ meta, onSuccess: onClose }));

  function submit({ score, alertId, tag, assetId, expiresAt, ...values }: Values): Promise<unknown> {
    const fields = {
      ...values,
      score: isRerating ? numberOrNull(score) : null,
      alertId: alertId.trim() || null,
      tag: tag.trim() || null,
      assetId: assetId || null,
      expiresAt: endOf(expiresAt),
    };
    return rule.id ? replace.mutateAsync({ ...fields, id: rule.id }) : add.mutateAsync(fields);
  }

  return (
    <Modal
      title={rule.id ? 'Edit the standing rule' : 'New standing rule'}
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" form={formId} variant="contained" loading={add.isPending || replace.isPending}>
            Save rule
          </Button>
        </>
      }
    >
      <Form id={formId} form={form} onSubmit={submit}>
        <Muted>It covers every issue, present or future, that meets all the conditions you give.</Muted>
        <TextInput name="reason" label="Reason" inputProps={{ maxLength: MAX_REASON_LENGTH }} />
        {isStaff && <CheckInput name="isShared" label="Share the reason with the customer" />}
        <CheckOrCveInput />
        <Row sx={{ alignItems: 'start', gap: 1.5 }}>
          <SubtreeInput />
          <TextInput name="tag" label="Asset tag" placeholder="Any" />
        </Row>
        <Row sx={{ alignItems: 'start', gap: 1.5 }}>
          <SelectInput name="action" label="Then" options={isScoreLocked ? STATUS_ACTIONS : RULE_ACTIONS} />
          {isRerating && (
            <TextInput name="score" label="New score" type="number" inputProps={{ min: 0, max: 10, step: 0.1 }} />
          )}
          <ExpiryInput name="expiresAt" hint="It is undone after this day." />
        </Row>
      </Form>
    </Modal>
  );
}
