import { MAX_TEMPLATE_BYTES } from '@foreshore/shared/schemas/templates';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { confirm } from '../../ui/confirm.tsx';
import { FileButton } from '../../ui/file-input.tsx';
import { toast } from '../../ui/toast.ts';

export function UploadButton(): ReactNode {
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
    <FileButton
      size="small"
      variant="contained"
      label="Template file"
      accept=".yaml,.yml"
      loading={upload.isPending}
      onChoose={send}
    >
      Upload a template
    </FileButton>
  );
}
