import { api } from '../../api/client.ts';
import { download } from '../../api/download.ts';
import type { Output } from '../../api/types.ts';
import { toast } from '../../ui/toast.ts';

export type Report = Output<'reports', 'create'>;

const POLL_MS = 300;

export function downloadPdf({ id, name }: Report, runId?: string): Promise<void> {
  toast.info('Report download started');
  return download(`/reports/${id}/pdf${runId ? `?runID=${runId}` : ''}`, `${name}.pdf`);
}

/** Runs a report, waits for it, and saves its file. */
export async function generate({ id }: Report): Promise<void> {
  let report = await api.reports.run.mutate({ id });
  toast.info('Report generation started');
  while (report.status.running) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    report = await api.reports.get.query({ id });
  }
  if (report.status.errors.length > 0) throw new Error(report.status.errors.join(' '));
  await downloadPdf(report);
}
