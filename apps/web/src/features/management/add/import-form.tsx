import { megabytes } from '@foreshore/shared/bytes';
import { MAX_IMPORT_BYTES, MAX_IMPORT_ROWS } from '@foreshore/shared/schemas/imports';
import { Alert } from '@mui/material';
import { type ReactNode } from 'react';
import { type UseFormReturn, useWatch } from 'react-hook-form';
import { EncodingInput } from '../../../ui/encoding-input.tsx';
import { DropZone } from '../../../ui/file-input.tsx';
import { Form, SelectInput, TextInput } from '../../../ui/form.tsx';
import { formatCount } from '../../../ui/format.ts';
import { Card, Row } from '../../../ui/layout.tsx';
import { MONO } from '../../../ui/theme/colours.ts';
import { ImportFile, PreviewOrBack } from '../../../widgets/import-controls.tsx';
import { ADD_PATH } from './kinds.ts';

export interface ImportSource {
  text: string;
  file: File | null;
  type: 'any' | 'organization';
  column: string;
  zone: string;
  encoding: string;
}

const SIZE_LIMIT = `${MAX_IMPORT_BYTES / megabytes(1)} MB`;
const TYPES = { any: 'Domains, addresses and ranges', organization: 'Organization names' };
const EXAMPLE = 'example.com\nhttps://shop.example.org/\n192.0.2.0/24';

interface Props {
  form: UseFormReturn<ImportSource>;
  onPreview: (source: ImportSource) => Promise<unknown>;
}

export function ImportForm({ form, onPreview }: Props): ReactNode {
  const [file, text] = useWatch({ control: form.control, name: ['file', 'text'] });
  const isTooLarge = file !== null && file.size > MAX_IMPORT_BYTES;
  const choose = (chosen: File | null): void => form.setValue('file', chosen);

  return (
    <Card
      title="Import a list"
      description={`Up to ${formatCount(MAX_IMPORT_ROWS)} rows and ${SIZE_LIMIT}. You see what would be added before anything is.`}
      sx={{ maxWidth: 720 }}
    >
      <DropZone onDrop={choose}>
        <Form form={form} onSubmit={onPreview}>
          {isTooLarge && <Alert severity="error">The file is larger than {SIZE_LIMIT}, which is the limit.</Alert>}
          {!file && (
            <TextInput
              name="text"
              label="Paste one on each line, or cells from a spreadsheet"
              placeholder={EXAMPLE}
              multiline
              rows={9}
              sx={{ fontFamily: MONO }}
            />
          )}
          <ImportFile file={file} onChoose={choose} hint="or drop it here: text, CSV, xlsx or a zone file" />
          <Row sx={{ alignItems: 'start', gap: 1.5 }}>
            <SelectInput name="type" label="It holds" options={TYPES} />
            <TextInput name="column" label="Column (optional)" placeholder="Heading or number" />
            {file && <EncodingInput />}
          </Row>
          <TextInput
            name="zone"
            label="Zone (optional)"
            placeholder="example.com"
            hint="For DNS records with short names, such as www, when the file does not name their domain."
          />
          <PreviewOrBack disabled={isTooLarge || (!file && !text.trim())} backTo={ADD_PATH} />
        </Form>
      </DropZone>
    </Card>
  );
}
