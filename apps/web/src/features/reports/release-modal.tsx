import { MAX_COMMENT } from '@foreshore/shared/schemas/reports';
import { Button, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../api/client.ts';
import { FormModal } from '../../ui/form-modal.tsx';
import { TextInput } from '../../ui/form.tsx';
import { downloadPdf, type Report } from './generate.ts';

export function ReleaseModal({
  report,
  runId,
  onClose,
}: {
  report: Report;
  runId: string;
  onClose: () => void;
}): ReactNode {
  const form = useForm({ defaultValues: { comment: report.params.comment } });
  const release = useMutation(
    trpc.reports.release.mutationOptions({ meta: { success: 'The report has been released', failure: false } }),
  );
  return (
    <FormModal
      title={`Release ${report.name}`}
      action="Release and send"
      form={form}
      onClose={onClose}
      onSubmit={({ comment }) => release.mutateAsync({ id: report.id, runID: runId, comment })}
    >
      <Typography color="textSecondary">It goes out with the figures of the draft, and with your comment.</Typography>
      <Button startIcon={<Download />} sx={{ alignSelf: 'start' }} onClick={() => downloadPdf(report, runId)}>
        Read the draft
      </Button>
      <TextInput
        multiline
        minRows={5}
        name="comment"
        label="Comment for this run"
        hint="For the first page."
        inputProps={{ maxLength: MAX_COMMENT, dir: 'auto' }}
      />
    </FormModal>
  );
}
