import { MAX_COMMENT, REPORT_TYPES, reportParams } from '@foreshore/shared/schemas/reports';
import { Alert, Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useForm, useWatch } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { api } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import { useStage } from '../../api/surface.ts';
import { CheckInput, Form, SelectInput, TextInput } from '../../ui/form.tsx';
import { formatDate, splitList } from '../../ui/format.ts';
import { Row, Section } from '../../ui/layout.tsx';
import { shortcut } from '../../ui/shortcut.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { generate, type Report } from './generate.ts';
import { PeriodInput, periodParamsOf, type PeriodValues, periodValuesOf } from './period-input.tsx';
import { filterIn, paramsOf, ReportFilters } from './report-filters.tsx';
import { SendModal } from './send-modal.tsx';

const SCHEDULES = {
  never: 'Never',
  week: 'Every Monday',
  month: 'On the first of each month',
  quarter: 'On the first of each quarter',
};

interface Values extends PeriodValues, Record<'name' | 'comment' | 'recipients', string> {
  type: Report['type']['id'];
  every: keyof typeof SCHEDULES;
  toContacts: boolean;
  needsRelease: boolean;
}

const valuesOf = (report?: Report): Values => ({
  ...periodValuesOf(report?.params),
  name: report?.name ?? `Report from ${formatDate(Date.now())}`,
  type: report?.type.id ?? 'all_vuln',
  comment: report?.params.comment ?? '',
  every: report?.schedule?.every ?? 'never',
  recipients: report?.schedule?.recipients.join(', ') ?? '',
  toContacts: report?.schedule?.toContacts ?? false,
  needsRelease: report?.schedule?.needsRelease ?? false,
});

export function ReportForm({ report }: { report?: Report }): ReactNode {
  const params = useViewParams();
  const stage = useStage();
  const navigate = useNavigate();
  const form = useForm({ defaultValues: valuesOf(report) });
  const [name, chosenEvery, chosenType] = useWatch({
    control: form.control,
    name: ['name', 'every', 'type'],
  });
  const saved = (report?.params ?? reportParams.parse({})).filter;
  const showSaved = useEffectEvent(() => params.setFilters(paramsOf(saved)));
  useEffect(() => showSaved(), []);

  const [isSending, setSending] = useState(false);

  const save = useMutation({
    mutationFn({ type, every, recipients, toContacts, needsRelease, comment, ...values }: Values) {
      const chosen = filterIn(params, saved);
      const filter = type === 'attestation' ? { rootAssetId: chosen.rootAssetId } : chosen;
      const fields = {
        name: values.name,
        params: { filter, ...periodParamsOf(values), comment },
        schedule: every === 'never' ? null : { every, recipients: splitList(recipients), toContacts, needsRelease },
      };
      return report
        ? api.reports.change.mutate({ id: report.id, ...fields })
        : api.reports.create.mutate({ type, ...fields });
    },
    meta: report
      ? { success: 'Report saved successfully', failure: 'Failed to save report' }
      : { success: 'Report created successfully', failure: 'Failed to create report' },
    onSuccess: ({ id }) => report ?? navigate(`/reports/${id}`),
  });
  const run = useMutation({ mutationFn: generate, meta: { failure: 'Failed to generate report' } });

  return (
    <>
      {stage === 'scanning' && (
        <Alert severity="info">A scan is running. A report made now holds only what it has found so far.</Alert>
      )}
      {report?.status.errors.map((error) => (
        <Alert key={error} severity="error">
          {error}
        </Alert>
      ))}
      <Form form={form} onSubmit={async (values) => run.mutate(await save.mutateAsync(values))}>
        <Row sx={{ alignItems: 'start' }}>
          <TextInput name="name" label="Report name" />
          <SelectInput name="type" label="Report type" options={REPORT_TYPES} disabled={Boolean(report)} />
        </Row>
        <Section title="Filters">
          <ReportFilters type={chosenType} />
        </Section>
        {chosenType !== 'asset_inventory' && <PeriodInput type={chosenType} />}
        <SelectInput name="every" label="Send by mail" options={SCHEDULES} />
        {chosenEvery !== 'never' && (
          <>
            <TextInput name="recipients" label="Recipients" hint="Separated by commas." />
            <CheckInput name="toContacts" label="Also send it to the customer's contacts" />
            <CheckInput name="needsRelease" label="Hold each run until an analyst releases it" />
          </>
        )}
        <TextInput
          multiline
          minRows={3}
          name="comment"
          label="Analyst's comment"
          hint="For the first page."
          inputProps={{ maxLength: MAX_COMMENT, dir: 'auto' }}
        />
        {useCan()('update', 'Report') && (
          <Row>
            <Button type="submit" variant="contained" disabled={!name.trim()} loading={save.isPending || run.isPending}>
              Generate PDF
            </Button>
            <Button
              disabled={!name.trim() || save.isPending}
              onClick={form.handleSubmit((values) => save.mutate(values))}
            >
              Save
            </Button>
            <Button disabled={!name.trim() || save.isPending} {...shortcut('s')} onClick={() => setSending(true)}>
              Send now
            </Button>
          </Row>
        )}
      </Form>
      {isSending && (
        <SendModal
          usual={form.getValues('recipients')}
          save={() => save.mutateAsync(form.getValues())}
          onClose={() => setSending(false)}
        />
      )}
    </>
  );
}
