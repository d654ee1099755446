import { megabytes } from '@foreshore/shared/bytes';
import { MAX_FINDINGS_BYTES, MAX_SOURCE_LENGTH } from '@foreshore/shared/schemas/findings';
import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import { type UseFormReturn, useWatch } from 'react-hook-form';
import { EncodingInput } from '../../../ui/encoding-input.tsx';
import { DropZone } from '../../../ui/file-input.tsx';
import { CheckInput, Form, TextInput } from '../../../ui/form.tsx';
import { Card } from '../../../ui/layout.tsx';
import { ImportFile, PreviewOrBack } from '../../../widgets/import-controls.tsx';
import { IMPORTS_PATH } from './statuses.ts';

export interface Upload extends Record<'source' | 'targets' | 'asset' | 'encoding', string> {
  file: File | null;
  includeInfo: boolean;
}

const SIZE_LIMIT = `${MAX_FINDINGS_BYTES / megabytes(1)} MB`;

interface Props {
  form: UseFormReturn<Upload>;
  onPreview: (upload: Upload) => Promise<unknown>;
}

export function UploadForm({ form, onPreview }: Props): ReactNode {
  const file = useWatch({ control: form.control, name: 'file' });
  const isTooLarge = file !== null && file.size > MAX_FINDINGS_BYTES;
  const choose = (chosen: File | null): void => form.setValue('file', chosen);
  return (
    <Card
      title="Import another scanner's findings"
      description={`nmap XML, nuclei JSON Lines, a .nessus export or SARIF, of up to ${SIZE_LIMIT}. You see what would change before anything does.`}
      sx={{ maxWidth: 720 }}
    >
      <DropZone onDrop={choose}>
        <Form form={form} onSubmit={onPreview}>
          {isTooLarge && <Alert severity="error">The file is larger than {SIZE_LIMIT}, which is the limit.</Alert>}
          <ImportFile file={file} onChoose={choose} hint="or drop it here" />
          <TextInput
            name="source"
            label="Source (optional)"
            placeholder="The scanner's name"
            hint="A later import of the same source closes what it no longer finds. Give each kind of scan its own."
            inputProps={{ maxLength: MAX_SOURCE_LENGTH }}
          />
          <TextInput
            name="targets"
            label="Hosts that came out clean (optional)"
            placeholder="www.example.com, api.example.com"
            hint="nuclei and SARIF list only what they found. Name the other hosts that were scanned, to close their findings."
          />
          <TextInput
            name="asset"
            label="Host of source code results (optional)"
            hint="For SARIF results that name a file and no host."
          />
          <EncodingInput />
          <CheckInput name="includeInfo" label="Also load results that are only informational" />
          <PreviewOrBack disabled={!file || isTooLarge} backTo={IMPORTS_PATH} />
        </Form>
      </DropZone>
    </Card>
  );
}
