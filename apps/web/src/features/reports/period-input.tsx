import { monthName, monthOf, monthStart, RELATIVE_PERIODS, resolvePeriod } from '@foreshore/shared/periods';
import { RECORD_MONTHS, type ReportType, USUAL_DAYS } from '@foreshore/shared/schemas/reports';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { SelectInput, TextInput } from '../../ui/form.tsx';
import { Row } from '../../ui/layout.tsx';
import type { Report } from './generate.ts';

const DAYS = ['7', '14', '30', '90', '365'];

type Params = Pick<Report['params'], 'period' | 'periodDays'>;

/** `period` is `usual`, `between`, a number of days or a calendar period. */
export type PeriodValues = Record<'period' | 'firstDay' | 'lastDay', string>;

export function periodValuesOf({ period, periodDays }: Partial<Params> = {}): PeriodValues {
  const [firstDay = '', lastDay = ''] = period?.includes('/') ? period.split('/') : [];
  return { period: lastDay ? 'between' : (period ?? String(periodDays ?? 'usual')), firstDay, lastDay };
}

export function periodParamsOf({ period, firstDay, lastDay }: PeriodValues): Params {
  if (period === 'usual' || Number(period)) return { period: null, periodDays: Number(period) || null };
  return { period: period === 'between' ? `${firstDay}/${lastDay}` : period, periodDays: null };
}

function optionsFor(type: ReportType, chosen: string): Record<string, string> {
  const now = new Date();
  const months = Array.from({ length: RECORD_MONTHS }, (_, back) => monthStart(now, -1 - back));
  const quarters = months
    .filter((month) => month.getUTCMonth() % 3 === 0)
    .map((month) => `${month.getUTCFullYear()}-Q${month.getUTCMonth() / 3 + 1}`);
  const nameOf = (period: string): [string, string] => [
    period,
    Number(period) ? `The last ${period} days` : resolvePeriod(period, now).current.label,
  ];
  const options: Record<string, string> = {
    usual: USUAL_DAYS[type] ? `The usual ${USUAL_DAYS[type]} days` : 'No period',
    ...RELATIVE_PERIODS,
    between: 'Between two days',
    ...Object.fromEntries([...DAYS, ...quarters].map(nameOf)),
    ...Object.fromEntries(months.map((month) => [monthOf(month), monthName(month)])),
  };
  return chosen in options ? options : { ...options, ...Object.fromEntries([nameOf(chosen)]) };
}

export function PeriodInput({ type }: { type: ReportType }): ReactNode {
  const period = useWatch<PeriodValues, 'period'>({ name: 'period' });
  return (
    <>
      <SelectInput
        name="period"
        label="Period"
        hint={type === 'attestation' ? 'In UTC.' : 'In UTC. It is compared with the one before.'}
        options={optionsFor(type, period)}
      />
      {period === 'between' && (
        <Row sx={{ alignItems: 'start' }}>
          <TextInput type="date" name="firstDay" label="First day" />
          <TextInput type="date" name="lastDay" label="Last day" />
        </Row>
      )}
    </>
  );
}
