import { gcpKey, MAX_KEY_BYTES } from '@foreshore/shared/schemas/clouds';
import { type ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { z } from 'zod';
import { DropZone, FileButton } from '../../../ui/file-input.tsx';
import { TextInput } from '../../../ui/form.tsx';
import { Row } from '../../../ui/layout.tsx';
import { Muted } from '../../../ui/text.tsx';
import { MONO } from '../../../ui/theme/colours.ts';

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The key as it is typed. Whatever is wrong inside it is told at the one field. */
export const typedKey = z.string().transform((text, context) => {
  const value = parsed(text);
  const key = gcpKey.safeParse(value);
  if (key.success) return key.data;
  if (value === undefined) context.addIssue(text.trim() ? 'Invalid JSON provided' : 'The JSON key is required.');
  else context.addIssue(key.error.issues[0]?.message ?? 'Invalid JSON provided');
  return z.NEVER;
});

export function KeyInput(): ReactNode {
  const form = useFormContext<{ key: string }>();

  async function fill(file: File): Promise<void> {
    if (file.size > MAX_KEY_BYTES) form.setError('key', { message: `${file.name} is too large to be a key.` });
    else form.setValue('key', await file.text(), { shouldValidate: true });
  }

  return (
    <DropZone onDrop={fill}>
      <TextInput
        name="key"
        label="Service account key (JSON)"
        multiline
        rows={7}
        spellCheck={false}
        sx={{ fontFamily: MONO }}
      />
      <Row sx={{ mt: 1 }}>
        <FileButton size="small" label="Key file" accept="application/json,.json" onChoose={fill} />
        <Muted>or drop it here</Muted>
      </Row>
    </DropZone>
  );
}
