import { MAX_TEMPLATE_BYTES } from '@foreshore/shared/schemas/templates';
import { Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { Upload } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { trpc } from '../../api/client.ts';
import { confirm } from '../../ui/confirm.tsx';
import { toast } from '../../ui/toast.ts';

export function UploadButton(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const upload = useMutation(
    trpc.templates.upload.mutationOptions({
      meta: { success: 'The template is running', failure: 'The template was not added' },
    }),
  );

  async function send(file: File): Promise<void> {
    if (file.size > MAX_TEMPLATE_BYTES)
      return toast.error('The template was not added', 'The file is larger than 1 MB, which is the limit.');
    const body =
      'It runs now on every site of every tenant, and then with each scan. It replaces any template with the same id.';
    if (await confirm({ title: `Run ${file.name}?`, body, action: 'Upload and run' }))
      upload.mutate({ file: await file.text() });
  }

  return (
    <>
      <Button
        size="small"
        variant="contained"
        startIcon={<Upload />}
        loading={upload.isPending}
        onClick={() => input.current?.click()}
      >
        Upload a template
      </Button>
      <input
        hidden
        ref={input}
        type="file"
        accept=".yaml,.yml"
        aria-label="Template file"
        onChange={({ target }) => {
          const file = target.files?.[0];
          // Otherwise choosing the same file again, once it is corrected, would not count as a change.
          target.value = '';
          if (file) void send(file);
        }}
      />
    </>
  );
}
