import { LOGO_TYPES, MAX_LOGO_BYTES, type StyleConfig } from '@foreshore/shared/schemas/branding';
import { Box, Button, Stack } from '@mui/material';
import { type ReactNode, useId } from 'react';
import { useController, useForm, useFormContext, useWatch } from 'react-hook-form';
import { FileButton } from '../../../ui/file-input.tsx';
import { CheckInput, Field, Form, TextInput } from '../../../ui/form.tsx';
import { Row, Spacer } from '../../../ui/layout.tsx';
import { SCHEMES } from '../../../ui/theme/colours.ts';

interface Values {
  isActive: boolean;
  name: string;
  color: string;
  logo: string;
}

function LogoInput(): ReactNode {
  const id = useId();
  const { setError, clearErrors } = useFormContext<Values>();
  const { field, fieldState } = useController<Values, 'logo'>({ name: 'logo' });

  function read(file: File): void {
    if (file.size > MAX_LOGO_BYTES) return setError('logo', { message: 'The logo must be at most 256 KB.' });
    const reader = new FileReader();
    reader.addEventListener('load', () => field.onChange(reader.result));
    clearErrors('logo');
    reader.readAsDataURL(file);
  }

  return (
    <Field id={id} label="Logo" hint="A PNG or JPEG of at most 256 KB." problem={fieldState.error?.message}>
      <Row>
        {field.value && (
          <Box
            component="img"
            src={field.value}
            alt="Preview"
            sx={{ height: 30, maxWidth: 160, objectFit: 'contain' }}
          />
        )}
        <FileButton label="Logo" accept={LOGO_TYPES.join()} onChoose={read} />
        {field.value && (
          <Button variant="text" onClick={() => field.onChange('')}>
            Remove
          </Button>
        )}
      </Row>
    </Field>
  );
}

export function StyleForm({
  current,
  onSave,
}: {
  current: StyleConfig;
  onSave: (style: StyleConfig) => Promise<unknown>;
}): ReactNode {
  const { isActive, name, color, logo } = current;
  const isUnset = !name && !color && !logo;
  const form = useForm<Values>({
    defaultValues: { isActive: isActive || isUnset, name: name ?? '', color: color ?? '', logo: logo ?? '' },
  });
  const typed = useWatch({ control: form.control, name: 'color' });
  const swatch = (
    <Box
      component="input"
      type="color"
      aria-label="Pick from a palette"
      value={/^#[0-9a-f]{6}$/i.test(typed) ? typed : SCHEMES.light.accent}
      onChange={({ target }) => form.setValue('color', target.value)}
      sx={{ width: 28, height: 24, p: 0, border: 0, bgcolor: 'transparent', cursor: 'pointer' }}
    />
  );

  return (
    <Form
      form={form}
      onSubmit={(values) =>
        onSave({
          ...values,
          name: values.name.trim() || null,
          color: values.color.trim() || null,
          logo: values.logo || null,
        })
      }
    >
      <Stack direction="row" spacing={1.5}>
        <TextInput name="name" label="Name" autoComplete="off" />
        <TextInput name="color" label="Colour" placeholder={SCHEMES.light.accent} endAdornment={swatch} />
      </Stack>
      <LogoInput />
      <Row>
        <CheckInput isSwitch name="isActive" label="Use this style" />
        <Spacer />
        <Button type="submit" variant="contained" loading={form.formState.isSubmitting}>
          Save
        </Button>
      </Row>
    </Form>
  );
}
