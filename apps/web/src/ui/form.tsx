import { Alert, OutlinedInput, type OutlinedInputProps, Stack } from '@mui/material';
import { type ReactNode, useId } from 'react';
import { type FieldValues, FormProvider, type Path, useController, type UseFormReturn } from 'react-hook-form';
import { errorText, fieldErrors } from '../api/errors.ts';
import { Field, type FieldProps } from './field.tsx';

export { CheckInput, SelectInput } from './choice-inputs.tsx';
export { Field };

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
