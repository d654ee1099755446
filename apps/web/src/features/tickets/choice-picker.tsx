import type { Choice } from '@foreshore/shared/schemas/tickets';
import { Autocomplete, createFilterOptions, TextField } from '@mui/material';
import type { ReactNode } from 'react';

const firstMatches = createFilterOptions<Choice>({ limit: 200, stringify: ({ id, name }) => `${name} ${id}` });

interface Props {
  id: string;
  /** Undefined while they load. */
  choices?: Choice[];
  value: Choice | null;
  onChange: (chosen: Choice | null) => void;
  placeholder?: string;
}

/** One of a tracker's companies, projects or the like, of which there may be thousands. */
export function ChoicePicker({ id, choices, value, onChange, placeholder }: Props): ReactNode {
  return (
    <Autocomplete
      id={id}
      size="small"
      autoHighlight
      options={choices ?? []}
      loading={!choices}
      filterOptions={firstMatches}
      noOptionsText="The login sees none"
      value={value}
      getOptionKey={(choice) => choice.id}
      getOptionLabel={({ name }) => name}
      isOptionEqualToValue={(one, other) => one.id === other.id}
      onChange={(_, chosen) => onChange(chosen)}
      renderInput={(input) => <TextField {...input} placeholder={placeholder} />}
    />
  );
}
