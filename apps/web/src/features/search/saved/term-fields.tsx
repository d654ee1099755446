import { QUERY_CHANNELS, SAVED_LIMITS } from '@foreshore/shared/schemas/saved';
import { RATINGS } from '@foreshore/shared/severity';
import { Box, Typography } from '@mui/material';
import { type ReactNode, useId } from 'react';
import { useController, useWatch } from 'react-hook-form';
import { CheckInput, Field, SelectInput, TextInput } from '../../../ui/form.tsx';
import { capitalised } from '../../../ui/format.ts';
import { QueryInput } from '../../../widgets/query-input.tsx';
import { CHANNEL_NAMES, type Values } from './terms.ts';

const RATING_OPTIONS = Object.fromEntries(RATINGS.map((rating) => [rating, capitalised(rating)]));
const NAME = { maxLength: SAVED_LIMITS.name };

export function QueryFields(): ReactNode {
  const id = useId();
  const { field, fieldState } = useController<Values, 'query'>({ name: 'query' });
  return (
    <>
      <TextInput name="name" label="Name" inputProps={NAME} />
      <Field id={id} label="Query" problem={fieldState.error?.message}>
        <QueryInput inputId={id} value={field.value} onChange={field.onChange} />
      </Field>
    </>
  );
}

export function ActionFields(): ReactNode {
  const [name, raisesIssue] = useWatch<Values, ['name', 'raisesIssue']>({ name: ['name', 'raisesIssue'] });
  return (
    <>
      <Box component="fieldset" sx={{ m: 0, p: 0, border: 0, '& label:not(:last-child)': { mr: 2 } }}>
        <Typography component="legend" variant="body2" sx={{ p: 0, fontWeight: 500 }}>
          On a new match, notify
        </Typography>
        {CHANNEL_NAMES.map((channel) => (
          <CheckInput key={channel} name={channel} label={QUERY_CHANNELS[channel]} />
        ))}
      </Box>
      <TextInput name="tag" label="Tag the asset" placeholder="No tag" />
      <CheckInput name="raisesIssue" label="Raise an issue, which closes when the match ends" />
      {raisesIssue && (
        <>
          <Box sx={{ display: 'grid', gridTemplateColumns: '1fr 120px', gap: 1.5 }}>
            <TextInput name="issueName" label="Issue name" placeholder={name} inputProps={NAME} />
            <SelectInput name="rating" label="Severity" options={RATING_OPTIONS} />
          </Box>
          <TextInput name="solution" label="What to do about it" placeholder="Optional" multiline />
        </>
      )}
    </>
  );
}
