import {
  Alert,
  Box,
  Checkbox,
  FormControlLabel,
  FormHelperText,
  MenuItem,
  OutlinedInput,
  type OutlinedInputProps,
  Select,
  Stack,
  Switch,
  Typography,
} from '@mui/material';
import { type ReactNode, useId } from 'react';
import { type FieldValues, FormProvider, type Path, useController, type UseFormReturn } from 'react-hook-form';
import { errorText, fieldErrors } from '../api/errors.ts';

interface FormProps<Values extends FieldValues, Parsed> {
  form: UseFormReturn<Values, unknown, Parsed>;
  /** Use `mutateAsync` with `meta: { failure: false }`: the form shows the server's error at its field, or on top. */
  onSubmit: (values: Parsed) => unknown;
  /** For a submit button outside the form, as in a modal's actions. */
  id?: string;
  children: ReactNode;
}

export function Form<Values extends FieldValues, Parsed>({
  form,
  onSubmit,
  id,
  children,
}: FormProps<Values, Parsed>): ReactNode {
  const submit = form.handleSubmit(async (values) => {
    try {
      await onSubmit(values);
    } catch (error) {
      const known = Object.entries(fieldErrors(error)).filter(([name]) => name in form.getValues());
      for (const [name, message] of known) form.setError(name as Path<Values>, { message }, { shouldFocus: true });
      if (known.length === 0) form.setError('root', { message: errorText(error) });
    }
  });
  const problem = form.formState.errors.root?.message;
  return (
    <FormProvider {...form}>
      <Stack component="form" id={id} noValidate spacing={1.75} useFlexGap onSubmit={submit}>
        {problem && <Alert severity="error">{problem}</Alert>}
        {children}
      </Stack>
    </FormProvider>
  );
}

interface FieldProps {
  name: string;
  label: string;
  hint?: ReactNode;
}

interface FrameProps extends Omit<FieldProps, 'name'> {
  id: string;
  problem?: string;
  children: ReactNode;
}

/** The label above a control, and its hint or error below. */
export function Field({ id, label, hint, problem, children }: FrameProps): ReactNode {
  return (
    <Box sx={{ flex: 1, minWidth: 0 }}>
      <Typography
        component="label"
        id={`${id}-label`}
        htmlFor={id}
        variant="body2"
        sx={{ display: 'block', fontWeight: 500, mb: 0.5 }}
      >
        {label}
      </Typography>
      {children}
      {(problem ?? hint) && (
        <FormHelperText id={`${id}-hint`} error={Boolean(problem)}>
          {problem ?? hint}
        </FormHelperText>
      )}
    </Box>
  );
}

export function TextInput({ name, label, hint, ...input }: FieldProps & Omit<OutlinedInputProps, 'label'>): ReactNode {
  const id = useId();
  const {
    field: { ref, ...field },
    fieldState,
  } = useController<Record<string, string>>({ name, defaultValue: '' });
  return (
    <Field id={id} label={label} hint={hint} problem={fieldState.error?.message}>
      <OutlinedInput
        id={id}
        size="small"
        fullWidth
        error={fieldState.invalid}
        aria-describedby={`${id}-hint`}
        inputRef={ref}
        {...field}
        {...input}
      />
    </Field>
  );
}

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
