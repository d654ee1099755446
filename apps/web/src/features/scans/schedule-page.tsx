import { MAX_RESCAN_DAYS, type Policy } from '@foreshore/shared/schemas/policy';
import { type ReactNode, useId, useState } from 'react';
import { useForm } from 'react-hook-form';
import { SelectInput } from '../../ui/choice-inputs.tsx';
import { Form, TextInput } from '../../ui/form.tsx';
import { Row } from '../../ui/layout.tsx';
import { Muted } from '../../ui/text.tsx';
import { numberOrNull, PolicyCard, type PolicyFormProps } from '../../widgets/policy-card.tsx';
import { QuietHours } from './quiet-hours.tsx';
import { ScansPage } from './scans-page.tsx';

const INHERIT = 'inherit';
const HOURS = Array.from({ length: 24 }, (_, hour) => `${String(hour).padStart(2, '0')}:00`);
const SWEEPS = { verified: 'Verified addresses, ranges and cloud accounts', all: 'Every address that may be scanned' };

const timeLabel = (time: string): string => (time === 'any' ? 'Any time' : time);

interface Values {
  rescanDays: string;
  rescanTime: string;
  timeZone: string;
  rollingSweep: Policy['rollingSweep'] | typeof INHERIT;
}

export function ScheduleForm({ policy: { own, inherited }, isLocked, save, submit }: PolicyFormProps): ReactNode {
  const zonesId = useId();
  const [quietHours, setQuietHours] = useState(own.quietHours ?? null);
  const form = useForm<Values>({
    defaultValues: {
      rescanDays: `${own.rescanDays ?? ''}`,
      rescanTime: own.rescanTime ?? INHERIT,
      timeZone: own.timeZone ?? '',
      rollingSweep: own.rollingSweep ?? INHERIT,
    },
  });
  const times = Object.fromEntries(['any', ...HOURS, own.rescanTime ?? 'any'].map((time) => [time, timeLabel(time)]));

  const onSubmit = ({ rescanDays, rescanTime, timeZone, rollingSweep }: Values): Promise<unknown> =>
    save({
      rescanDays: numberOrNull(rescanDays),
      rescanTime: rescanTime === INHERIT ? null : rescanTime,
      timeZone: timeZone.trim() || null,
      rollingSweep: rollingSweep === INHERIT ? null : rollingSweep,
      quietHours,
    });

  return (
    <Form form={form} onSubmit={onSubmit}>
      <Row sx={{ alignItems: 'start', gap: 1.5, mt: 1 }}>
        <TextInput
          name="rescanDays"
          label="Scan every"
          type="number"
          disabled={isLocked}
          placeholder={`${inherited.rescanDays}`}
          hint="0 turns scheduled scans off."
          endAdornment={<Muted>days</Muted>}
          inputProps={{ min: 0, max: MAX_RESCAN_DAYS }}
        />
        <SelectInput
          name="rescanTime"
          label="Starting at"
          disabled={isLocked}
          options={{ [INHERIT]: `Default (${timeLabel(inherited.rescanTime).toLowerCase()})`, ...times }}
        />
        <TextInput
          name="timeZone"
          label="Time zone"
          disabled={isLocked}
          placeholder={inherited.timeZone}
          inputProps={{ list: zonesId }}
        />
        <datalist id={zonesId}>
          {Intl.supportedValuesOf('timeZone').map((zone) => (
            <option key={zone}>{zone}</option>
          ))}
        </datalist>
      </Row>
      <SelectInput
        name="rollingSweep"
        label="Sweep all ports within 72 hours on"
        disabled={isLocked}
        options={{ [INHERIT]: `Default (${SWEEPS[inherited.rollingSweep].toLowerCase()})`, ...SWEEPS }}
      />
      <QuietHours own={quietHours} inherited={inherited.quietHours} isLocked={isLocked} onChange={setQuietHours} />
      {submit}
    </Form>
  );
}

export default function SchedulePage(): ReactNode {
  return (
    <ScansPage>
      <PolicyCard
        title="Scan schedule"
        description="A field that is left empty uses the default."
        lock="schedule"
        form={ScheduleForm}
      />
    </ScansPage>
  );
}
