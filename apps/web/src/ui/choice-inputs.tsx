import { Checkbox, FormControlLabel, MenuItem, Select, Switch } from '@mui/material';
import { type ReactNode, useId } from 'react';
import { useController } from 'react-hook-form';
import { Field, type FieldProps } from './field.tsx';

export function SelectInput({
  name,
  label,
  hint,
  options,
  disabled,
}: FieldProps & { options: Record<string, string>; disabled?: boolean }): ReactNode {
  const id = useId();
  const {
    field: { ref, ...field },
    fieldState,
  } = useController<Record<string, string>>({ name, defaultValue: '' });
  return (
    <Field id={id} label={label} hint={hint} problem={fieldState.error?.message}>
      <Select
        id={id}
        labelId={`${id}-label`}
        fullWidth
        error={fieldState.invalid}
        inputRef={ref}
        {...field}
        disabled={disabled}
      >
        {Object.entries(options).map(([value, text]) => (
          <MenuItem key={value} value={value}>
            {text}
          </MenuItem>
        ))}
      </Select>
    </Field>
  );
}

export function CheckInput({ name, label, isSwitch }: Omit<FieldProps, 'hint'> & { isSwitch?: boolean }): ReactNode {
  const { field } = useController<Record<string, boolean>>({ name, defaultValue: false });
  const Control = isSwitch ? Switch : Checkbox;
  return (
    <FormControlLabel label={label} control={<Control name={name} checked={field.value} onChange={field.onChange} />} />
  );
}
