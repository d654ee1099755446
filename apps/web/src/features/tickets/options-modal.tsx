import {
  automaticTickets,
  type FieldDefaults,
  type TrackerField,
  type TrackerKind,
  type TrackerSettings,
} from '@foreshore/shared/schemas/tickets';
import { RATINGS } from '@foreshore/shared/severity';
import { Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useId } from 'react';
import { useController, useForm, useWatch } from 'react-hook-form';
import { trpc } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { FormModal } from '../../ui/form-modal.tsx';
import { CheckInput, Field, SelectInput, TextInput } from '../../ui/form.tsx';
import { capitalised } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { toast } from '../../ui/toast.ts';
import { ChoicePicker } from './choice-picker.tsx';

const FLOORS = {
  never: 'Never',
  ...Object.fromEntries(RATINGS.map((rating) => [rating, `${capitalised(rating)} and above`])),
};

type Values = Record<string, string | boolean>;

const labelOf = ({ label, isOptional }: TrackerField): string => (isOptional ? `${label} (optional)` : label);

const linesOf = (fields: FieldDefaults): string =>
  Object.entries(fields)
    .map(([name, value]) => `${name} = ${value}`)
    .join('\n');

function fieldsIn(text: string): FieldDefaults {
  const lines = text.split('\n').filter((line) => line.trim());
  return Object.fromEntries(
    lines.map((line) => {
      const [, name, value = ''] = /^\s*([^=\s]+)\s*=(.*)$/.exec(line) ?? [];
      if (!name) throw new Error(`Write “${line.trim()}” as name = value.`);
      return [name, value.trim()];
    }),
  );
}

function ChoiceInput({
  option,
  kind,
  saved,
}: {
  option: TrackerField;
  kind: TrackerKind;
  saved: TrackerSettings;
}): ReactNode {
  const id = useId();
  const { field, fieldState } = useController<Record<string, string>>({ name: option.name });
  const chosenCompany = useWatch<Record<string, string>>({ name: kind.company.option });
  const company = option.dependsOnCompany ? chosenCompany : undefined;
  const { data, error } = useQuery(trpc.tracker.choices.queryOptions({ option: option.name, company }));
  const hasNone = data?.choices.length === 0 && company !== '' && !option.isOptional;
  const value = [...(data?.choices ?? []), saved.options[option.name]].find((choice) => choice?.id === field.value);
  return (
    <Field
      id={id}
      label={labelOf(option)}
      hint={
        hasNone ? `This login sees no ${option.label.toLowerCase()}. Replace the login, or disconnect.` : option.hint
      }
      problem={error ? errorText(error) : fieldState.error?.message}
    >
      <ChoicePicker
        id={id}
        choices={error ? [] : data?.choices}
        value={value ?? null}
        onChange={(chosen) => field.onChange(chosen?.id ?? '')}
      />
    </Field>
  );
}

export function OptionsModal({
  kind,
  saved,
  onClose,
}: {
  kind: TrackerKind;
  saved: TrackerSettings;
  onClose: () => void;
}): ReactNode {
  const change = useMutation(trpc.tracker.change.mutationOptions({ meta: { failure: false } }));
  const savedFields = linesOf(saved.fieldDefaults);
  const form = useForm<Values>({
    defaultValues: {
      ...Object.fromEntries(kind.options.map(({ name }) => [name, saved.options[name]?.id ?? ''])),
      floor: saved.automatic.minRating ?? 'never',
      kev: saved.automatic.kev,
      maxPerDay: String(saved.automatic.maxPerDay),
      otherFields: savedFields,
    },
  });

  async function save({ floor, kev, maxPerDay, otherFields, ...options }: Values): Promise<void> {
    const { testTicket } = await change.mutateAsync({
      options: Object.fromEntries(kind.options.map(({ name }) => [name, String(options[name])])),
      automatic: {
        kev: kev === true,
        maxPerDay: Number(maxPerDay),
        minRating: automaticTickets.shape.minRating.catch(null).parse(floor),
      },
      fieldDefaults: otherFields === savedFields ? undefined : fieldsIn(String(otherFields)),
    });
    if (testTicket) toast.success(`Test issue (${testTicket.key}) has been posted`);
    else toast.success('Settings updated', `The ${kind.name} integration settings have been updated`);
  }

  return (
    <FormModal title={`${kind.name} tickets`} action="Save" form={form} onSubmit={save} onClose={onClose}>
      <Typography color="textSecondary">A change in where tickets go files a test ticket there.</Typography>
      {kind.options.map((option) =>
        option.type === 'choice' ? (
          <ChoiceInput key={option.name} option={option} kind={kind} saved={saved} />
        ) : (
          <TextInput
            key={option.name}
            name={option.name}
            label={labelOf(option)}
            hint={option.hint}
            type={option.type}
          />
        ),
      )}
      {kind.login.length > 0 && (
        <TextInput
          name="otherFields"
          label="Other fields (optional)"
          multiline
          minRows={2}
          hint={`For fields that ${kind.name} requires: one name = value on each line, by the names in its API.`}
        />
      )}
      <Row sx={{ alignItems: 'start' }}>
        <SelectInput
          name="floor"
          label="Open automatically"
          options={FLOORS}
          hint="One for each action. Never for a first scan, or for what is only possible."
        />
        <TextInput name="maxPerDay" label="At most, each day" type="number" />
      </Row>
      <CheckInput name="kev" label="Also for any issue that is known to be exploited (KEV)" />
    </FormModal>
  );
}
