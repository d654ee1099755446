import {
  MAX_FINDING_TEXT,
  MAX_SOURCE_LENGTH,
  type TypedFinding,
  type TypedFindingView,
} from '@foreshore/shared/schemas/findings';
import { RATINGS } from '@foreshore/shared/severity';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../../api/client.ts';
import { FormModal } from '../../../ui/form-modal.tsx';
import { SelectInput, TextInput } from '../../../ui/form.tsx';
import { capitalised } from '../../../ui/format.ts';
import { Row } from '../../../ui/layout.tsx';
import { numberOrNull } from '../../../widgets/policy-card.tsx';

type Values = Omit<TypedFinding, 'score' | 'cveId'> & Record<'score' | 'cveId', string>;

const BLANK: TypedFinding = {
  name: '',
  target: '',
  rating: 'high',
  score: null,
  cveId: null,
  description: '',
  solution: '',
  evidence: '',
  source: 'pentest',
  isFixed: false,
};
const RATING_NAMES = Object.fromEntries(RATINGS.map((rating) => [rating, capitalised(rating)]));
const PARAGRAPHS = { multiline: true, minRows: 2, maxRows: 8, inputProps: { maxLength: MAX_FINDING_TEXT } };

const meta = { success: 'The finding has been saved', failure: false as const };

/** Edits `finding` if it is given, and otherwise adds one. */
export function FindingModal({
  finding,
  onClose,
}: {
  finding?: Omit<TypedFindingView, 'issueId'>;
  onClose: () => void;
}): ReactNode {
  const start = finding ?? BLANK;
  const form = useForm<Values>({
    defaultValues: { ...start, score: `${start.score ?? ''}`, cveId: start.cveId ?? '' },
  });
  const add = useMutation(trpc.findings.add.mutationOptions({ meta }));
  const replace = useMutation(trpc.findings.replace.mutationOptions({ meta }));

  function submit(values: Values): Promise<unknown> {
    const fields = { ...values, score: numberOrNull(values.score), cveId: values.cveId.trim() || null };
    return finding ? replace.mutateAsync({ ...fields, id: finding.id }) : add.mutateAsync(fields);
  }

  return (
    <FormModal
      title={finding ? 'Edit the finding' : 'Add a finding'}
      action="Save finding"
      form={form}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextInput name="name" label="Title" />
      <TextInput
        name="target"
        label="Where"
        placeholder="https://www.example.com/orders"
        hint="A host, a host with its port, or a URL."
      />
      <Row sx={{ alignItems: 'start', gap: 1.5 }}>
        <SelectInput name="rating" label="Severity" options={RATING_NAMES} />
        <TextInput name="score" label="CVSS (optional)" type="number" inputProps={{ min: 0, max: 10, step: 0.1 }} />
      </Row>
      <Row sx={{ alignItems: 'start', gap: 1.5 }}>
        <TextInput name="source" label="Source" inputProps={{ maxLength: MAX_SOURCE_LENGTH }} />
        <TextInput name="cveId" label="CVE (optional)" />
      </Row>
      <TextInput name="description" label="Description" {...PARAGRAPHS} />
      <TextInput name="evidence" label="Evidence" {...PARAGRAPHS} />
      <TextInput name="solution" label="Solution" {...PARAGRAPHS} />
    </FormModal>
  );
}
