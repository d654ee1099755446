import type { CustomerImport } from '@foreshore/shared/schemas/customers';
import { Alert, Button, Checkbox, FormControlLabel, Stack, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { errorText } from '../../../api/errors.ts';
import { useSession } from '../../../api/session.ts';
import { upload } from '../../../api/upload.ts';
import { EncodingInput, UNICODE } from '../../../ui/encoding-input.tsx';
import { FileButton } from '../../../ui/file-input.tsx';
import { Form } from '../../../ui/form.tsx';
import { Row } from '../../../ui/layout.tsx';
import { Modal } from '../../../ui/modal.tsx';
import { Muted } from '../../../ui/text.tsx';
import { ImportPreview } from './import-preview.tsx';

interface Source {
  file: File;
  encoding: string;
  approve: boolean;
}

const send = ({ file, encoding, approve }: Source, dryRun: boolean): Promise<CustomerImport> =>
  upload(`/portfolio/customers/import?dryRun=${dryRun}&encoding=${encoding}&approve=${approve}`, file);

const changesAnything = (preview: CustomerImport): boolean =>
  preview.customersAdded + preview.customersUpdated + preview.rootsAdded + preview.rootsApproved > 0;

export function ImportModal({ onClose }: { onClose: () => void }): ReactNode {
  const preview = useMutation({ mutationFn: (source: Source) => send(source, true), meta: { failure: false } });
  const confirm = useMutation({
    mutationFn: (source: Source) => send(source, false),
    meta: { success: 'Customers imported' },
    onSuccess: onClose,
  });
  const { isOperator } = useSession();
  const form = useForm({ defaultValues: { encoding: UNICODE } });
  const { data, variables: source } = preview;
  const buttons = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="contained"
        disabled={!data || !changesAnything(data)}
        loading={confirm.isPending}
        onClick={() => source && confirm.mutate(source)}
      >
        Import
      </Button>
    </>
  );
  return (
    <Modal title="Import customers" width="lg" onClose={onClose} actions={buttons}>
      <Stack spacing={1.5}>
        <Typography color="textSecondary">
          A CSV or xlsx file with columns headed Customer and Root, and any of Tier, Contacts, External id, Authorised
          by, Contract, End date, Report schedule and Scan schedule. A customer can have several rows. One that you have
          already gains what is new.
        </Typography>
        <Row>
          <FileButton
            label="File"
            accept=".csv,.tsv,.txt,.xlsx"
            loading={preview.isPending}
            onChoose={(file) => preview.mutate({ file, approve: isOperator, ...form.getValues() })}
          />
          <Muted>{source?.file.name}</Muted>
        </Row>
        {preview.error && <Alert severity="error">{errorText(preview.error)}</Alert>}
        {source && (preview.error || source.encoding !== UNICODE) && (
          <Form form={form} onSubmit={({ encoding }) => preview.mutate({ ...source, encoding })}>
            <Row sx={{ alignItems: 'end', maxWidth: 440 }}>
              <EncodingInput />
              <Button type="submit" sx={{ flexShrink: 0 }}>
                Read again
              </Button>
            </Row>
          </Form>
        )}
        {isOperator && source && (data?.rootsApproved !== 0 || !source.approve) && !preview.error && (
          <FormControlLabel
            label="Approve the roots that have an authoriser, under my name, and start scanning them"
            control={
              <Checkbox checked={source.approve} onChange={(_, approve) => preview.mutate({ ...source, approve })} />
            }
          />
        )}
        {data && <ImportPreview preview={data} />}
      </Stack>
    </Modal>
  );
}
