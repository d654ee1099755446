import { Alert, Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { useForm } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { trpc } from '../../api/client.ts';
import { useRoots } from '../../api/surface.ts';
import type { AssetRef, Input } from '../../api/types.ts';
import { SelectInput } from '../../ui/choice-inputs.tsx';
import { Form } from '../../ui/form.tsx';
import { Modal } from '../../ui/modal.tsx';

export const PORTS = { top: 'Common ports', all: 'All ports' };

function ScanModal({ roots, onClose }: { roots: AssetRef[]; onClose: () => void }): ReactNode {
  const formId = useId();
  const navigate = useNavigate();
  const form = useForm<Input<'scans', 'start'>>({ defaultValues: { rootAssetId: roots[0]?.id, ports: 'top' } });
  const start = useMutation(
    trpc.scans.start.mutationOptions({ meta: { success: 'Scanning started successfully', failure: false } }),
  );

  async function submit(values: Input<'scans', 'start'>): Promise<void> {
    const { id } = await start.mutateAsync(values);
    onClose();
    await navigate(`/scans/history/${id}`);
  }

  return (
    <Modal
      width="xs"
      title="Scan now"
      onClose={onClose}
      actions={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            form={formId}
            variant="contained"
            disabled={roots.length === 0}
            loading={start.isPending}
          >
            Start scan
          </Button>
        </>
      }
    >
      {roots.length === 0 ? (
        <Alert severity="info">
          No root asset can be scanned yet. Verify one under Management, and turn its scanning on.
        </Alert>
      ) : (
        <Form id={formId} form={form} onSubmit={submit}>
          <SelectInput
            name="rootAssetId"
            label="Root asset"
            options={Object.fromEntries(roots.map(({ id, value }) => [id, value]))}
          />
          <SelectInput
            name="ports"
            label="Ports"
            options={PORTS}
            hint="All 65,535 take over a minute for each address."
          />
        </Form>
      )}
    </Modal>
  );
}

export function ScanNow(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const roots = useRoots()?.filter(({ access }) => access !== 'none');
  return (
    <>
      <Button variant="contained" startIcon={<Play />} onClick={() => setOpen(true)}>
        Scan now
      </Button>
      {isOpen && roots && <ScanModal roots={roots} onClose={() => setOpen(false)} />}
    </>
  );
}
