import { gcpKey, MAX_KEY_BYTES } from '@foreshore/shared/schemas/clouds';
import { Button } from '@mui/material';
import { FileUp } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useFormContext } from 'react-hook-form';
import { z } from 'zod';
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
  const picker = useRef<HTMLInputElement>(null);

  async function fill(file: File | undefined): Promise<void> {
    if (!file) return;
    if (file.size > MAX_KEY_BYTES) form.setError('key', { message: `${file.name} is too large to be a key.` });
    else form.setValue('key', await file.text(), { shouldValidate: true });
  }

  return (
    <div
      role="presentation"
      onDragOver={(event) => event.dataTransfer.types.includes('Files') && event.preventDefault()}
      onDrop={(event) => {
        if (event.dataTransfer.files.length === 0) return;
        event.preventDefault();
        void fill(event.dataTransfer.files[0]);
      }}
    >
      <TextInput
        name="key"
        label="Service account key (JSON)"
        multiline
        rows={7}
        spellCheck={false}
        sx={{ fontFamily: MONO }}
      />
      <Row sx={{ mt: 1 }}>
        <Button size="small" startIcon={<FileUp />} onClick={() => picker.current?.click()}>
          Choose a file
        </Button>
        <Muted>or drop it here</Muted>
        <input
          ref={picker}
          hidden
          type="file"
          accept="application/json,.json"
          aria-label="Key file"
          onChange={({ target }) => {
            void fill(target.files?.[0]);
            target.value = '';
          }}
        />
      </Row>
    </div>
  );
}
