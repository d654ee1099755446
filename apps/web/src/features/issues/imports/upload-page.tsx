import { Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { upload } from '../../../api/upload.ts';
import { UNICODE } from '../../../ui/encoding-input.tsx';
import { Link } from '../../../ui/link.tsx';
import { IssuesPage } from '../issues-page.tsx';
import { listLink } from '../lists.ts';
import { type Upload, UploadForm } from './upload-form.tsx';
import { type ImportResult, UploadResult } from './upload-result.tsx';

const BLANK: Upload = { file: null, source: '', targets: '', asset: '', includeInfo: false, encoding: UNICODE };

function send({ file, source, targets, asset, includeInfo, encoding }: Upload, dryRun: boolean): Promise<ImportResult> {
  const options = new URLSearchParams({
    dryRun: String(dryRun),
    name: file?.name ?? '',
    source: source.trim(),
    targets: targets
      .split(/[\s,;]+/)
      .filter(Boolean)
      .join(),
    asset: asset.trim(),
    includeInfo: String(includeInfo),
    encoding,
  });
  return upload(`/findings/import?${options}`, file ?? new Blob());
}

export default function UploadPage(): ReactNode {
  const form = useForm({ defaultValues: BLANK });
  const preview = useMutation({ mutationFn: (given: Upload) => send(given, true), meta: { failure: false } });
  const load = useMutation({ mutationFn: () => send(form.getValues(), false), meta: { failure: 'The import failed' } });
  const result = load.data ?? preview.data;

  const actions = load.data ? (
    <Button size="small" variant="contained" component={Link} to={listLink('open', '', { source: load.data.source })}>
      View its issues
    </Button>
  ) : (
    <>
      <Button size="small" onClick={() => preview.reset()}>
        Back
      </Button>
      <Button size="small" variant="contained" loading={load.isPending} onClick={() => load.mutate()}>
        Import
      </Button>
    </>
  );
  return (
    <IssuesPage>
      {result ? (
        <UploadResult result={result} actions={actions} />
      ) : (
        <UploadForm form={form} onPreview={(given) => preview.mutateAsync(given)} />
      )}
    </IssuesPage>
  );
}
