import type { ImportResult } from '@foreshore/shared/schemas/imports';
import { plural } from '@foreshore/shared/text';
import { Alert, AlertTitle, Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { useCan, useSession } from '../../../api/session.ts';
import { upload } from '../../../api/upload.ts';
import { UNICODE } from '../../../ui/encoding-input.tsx';
import { Link } from '../../../ui/link.tsx';
import { LocalParams } from '../../../ui/param-store.tsx';
import { ROOTS_PATH } from '../management-page.tsx';
import { ImportForm, type ImportSource } from './import-form.tsx';
import { ImportRows } from './import-rows.tsx';

const BLANK: ImportSource = { text: '', file: null, type: 'any', column: '', zone: '', encoding: UNICODE };

function send({ file, text, type, column, zone, encoding }: ImportSource, dryRun: boolean): Promise<ImportResult> {
  const options = {
    dryRun: String(dryRun),
    type: type === 'any' ? '' : type,
    column,
    zone: zone.trim(),
    name: file?.name ?? '',
    encoding: file ? encoding : '',
  };
  return upload(`/assets/import?${new URLSearchParams(options)}`, file ?? new Blob([text]));
}

/** Such as "2 root assets and 1 asset of a verified root". */
function additionsOf({ counts, rows }: ImportResult): string {
  const members = rows.filter(({ status, partOf }) => status === 'new' && partOf).length;
  const roots = plural(counts.new - members, 'root asset');
  if (members === 0) return roots;
  const others = `${plural(members, 'asset')} of a verified root`;
  return members === counts.new ? others : `${roots} and ${others}`;
}

function Summary({ result }: { result: ImportResult }): ReactNode {
  const { dryRun, counts, notes } = result;
  const passedOver = counts.existing + counts.duplicate;
  const title = [
    `${additionsOf(result)} ${dryRun ? 'to add' : 'added'}`,
    passedOver > 0 && `${plural(passedOver, 'row')} already covered`,
    counts.refused > 0 && `${plural(counts.refused, 'row')} refused`,
  ];
  return (
    <Alert severity={counts.refused > 0 ? 'warning' : 'info'}>
      <AlertTitle>{title.filter(Boolean).join(', ')}</AlertTitle>
      {dryRun ? notes.join(' ') : 'A new root asset is scanned once it is verified, or approved by an operator.'}
    </Alert>
  );
}

function NextSteps(): ReactNode {
  const can = useCan();
  const { tenant } = useSession();
  return (
    <>
      {can('update', 'Instance') && (
        <Button size="small" component={Link} to={`/operator/roots?tenantID=${tenant?.id}`}>
          Approve as operator
        </Button>
      )}
      <Button size="small" variant="contained" component={Link} to={ROOTS_PATH}>
        View root assets
      </Button>
    </>
  );
}

export function ImportRoots(): ReactNode {
  const form = useForm({ defaultValues: BLANK });
  const preview = useMutation({ mutationFn: (source: ImportSource) => send(source, true), meta: { failure: false } });
  const add = useMutation({
    mutationFn: () => send(form.getValues(), false),
    meta: { failure: 'Adding asset failed' },
  });
  const result = add.data ?? preview.data;
  if (!result) return <ImportForm form={form} onPreview={(source) => preview.mutateAsync(source)} />;

  const decision = (
    <>
      <Button size="small" onClick={() => preview.reset()}>
        Back
      </Button>
      <Button
        size="small"
        variant="contained"
        disabled={result.counts.new === 0}
        loading={add.isPending}
        onClick={() => add.mutate()}
      >
        Add {additionsOf(result)}
      </Button>
    </>
  );
  return (
    <LocalParams>
      <Summary result={result} />
      <ImportRows result={result} actions={result.dryRun ? decision : <NextSteps />} />
    </LocalParams>
  );
}
