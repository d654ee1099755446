import { MAX_QUIET_PERIODS, type QuietPeriod } from '@foreshore/shared/schemas/policy';
import {
  Button,
  Checkbox,
  FormControlLabel,
  OutlinedInput,
  Stack,
  ToggleButton,
  ToggleButtonGroup,
} from '@mui/material';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconAction } from '../../ui/icon-action.tsx';
import { Row, Section } from '../../ui/layout.tsx';
import { Muted } from '../../ui/text.tsx';

const DAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const OFFICE_HOURS: QuietPeriod = { days: [1, 2, 3, 4, 5], from: '09:00', to: '17:00' };

interface PeriodProps {
  period: QuietPeriod;
  disabled: boolean;
  /** Undefined removes it. */
  onChange: (period?: QuietPeriod) => void;
}

function Period({ period, disabled, onChange }: PeriodProps): ReactNode {
  const time = (edge: 'from' | 'to'): ReactNode => (
    <Row as="label">
      <Muted>{edge}</Muted>
      <OutlinedInput
        type="time"
        size="small"
        disabled={disabled}
        value={period[edge]}
        onChange={({ target }) => target.value && onChange({ ...period, [edge]: target.value })}
      />
    </Row>
  );
  return (
    <Row>
      <ToggleButtonGroup
        size="small"
        exclusive={false}
        aria-label="Days"
        disabled={disabled}
        value={period.days}
        onChange={(_, days: number[]) => days.length > 0 && onChange({ ...period, days })}
      >
        {DAYS.map((day, index) => (
          <ToggleButton key={day} value={index + 1}>
            {day}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
      {time('from')}
      {time('to')}
      {period.to <= period.from && <Muted>the next day</Muted>}
      {!disabled && <IconAction label="Remove this period" icon={X} onClick={() => onChange()} />}
    </Row>
  );
}

interface Props {
  /** Null when they are inherited. */
  own: QuietPeriod[] | null;
  inherited: QuietPeriod[];
  isLocked: boolean;
  onChange: (periods: QuietPeriod[] | null) => void;
}

export function QuietHours({ own, inherited, isLocked, onChange }: Props): ReactNode {
  const periods = own ?? inherited;
  const useDefault = (
    <Checkbox
      disabled={isLocked}
      checked={own === null}
      onChange={(_, isInherited) => onChange(isInherited ? null : inherited)}
    />
  );
  return (
    <Section title="Quiet hours" actions={<FormControlLabel label="Use the default" control={useDefault} />}>
      <Stack spacing={1} sx={{ alignItems: 'start' }}>
        <Muted>
          Scheduled scans and background work pause in these periods, and go on afterwards. A scan or retest that
          someone starts still runs. {periods.length === 0 && 'There are none.'}
        </Muted>
        {periods.map((period, index) => (
          <Period
            key={index}
            period={period}
            disabled={isLocked}
            onChange={(changed) => onChange(periods.toSpliced(index, 1, ...(changed ? [changed] : [])))}
          />
        ))}
        {!isLocked && periods.length < MAX_QUIET_PERIODS && (
          <Button size="small" startIcon={<Plus />} onClick={() => onChange([...periods, OFFICE_HOURS])}>
            Add a period
          </Button>
        )}
      </Stack>
    </Section>
  );
}
