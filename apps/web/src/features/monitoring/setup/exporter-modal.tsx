import { newExporter } from '@foreshore/shared/schemas/traffic';
import { zodResolver } from '@hookform/resolvers/zod';
import { Alert, Typography } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../../api/client.ts';
import { FormModal } from '../../../ui/form-modal.tsx';
import { TextInput } from '../../../ui/form.tsx';

export function ExporterModal({ port, onClose }: { port: number | null; onClose: () => void }): ReactNode {
  const form = useForm({ resolver: zodResolver(newExporter) });
  const add = useMutation(
    trpc.traffic.addExporter.mutationOptions({ meta: { success: 'Exporter added', failure: false } }),
  );
  return (
    <FormModal
      title="Add an exporter"
      action="Add"
      form={form}
      onSubmit={(values) => add.mutateAsync(values)}
      onClose={onClose}
    >
      {port ? (
        <Typography color="textSecondary">
          Have it send NetFlow v5, NetFlow v9 or IPFIX to UDP port {port} of the machine that runs the worker. All that
          it sends goes to this tenant.
        </Typography>
      ) : (
        <Alert severity="warning">The collector is off. Set FLOW_PORT, such as to 2055, and restart.</Alert>
      )}
      <TextInput name="address" label="The address that it sends from" placeholder="192.0.2.1" />
      <TextInput name="name" label="Name (optional)" placeholder="Edge router" />
    </FormModal>
  );
}
