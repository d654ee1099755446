import { MAX_DUE_DAYS } from '@foreshore/shared/schemas/policy';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { Form, TextInput } from '../../ui/form.tsx';
import { Row } from '../../ui/layout.tsx';
import { Muted } from '../../ui/text.tsx';
import { numberOrNull, PolicyCard, type PolicyFormProps } from '../../widgets/policy-card.tsx';
import { IssuesPage } from './issues-page.tsx';

const FIELDS = [
  ['dueDaysKev', 'KEV'],
  ['dueDaysCritical', 'Critical'],
  ['dueDaysHigh', 'High'],
  ['dueDaysMedium', 'Medium'],
  ['dueDaysLow', 'Low'],
  ['dueDaysInfo', 'Info'],
] as const;

export function DueDatesForm({ policy: { own, inherited }, isLocked, save, submit }: PolicyFormProps): ReactNode {
  const form = useForm({ defaultValues: Object.fromEntries(FIELDS.map(([name]) => [name, `${own[name] ?? ''}`])) });
  return (
    <Form
      form={form}
      onSubmit={(values) => save(Object.fromEntries(FIELDS.map(([name]) => [name, numberOrNull(values[name] ?? '')])))}
    >
      <Row sx={{ alignItems: 'start', gap: 1.5, mt: 1 }}>
        {FIELDS.map(([name, label]) => (
          <TextInput
            key={name}
            name={name}
            label={label}
            type="number"
            disabled={isLocked}
            placeholder={`${inherited[name]}`}
            hint={`Default: ${inherited[name] || 'none'}`}
            endAdornment={<Muted>days</Muted>}
            inputProps={{ min: 0, max: MAX_DUE_DAYS }}
          />
        ))}
      </Row>
      <Muted>
        Leave a field empty to use the default, or enter 0 for no due date. An issue in CISA's catalogue of known
        exploited vulnerabilities (KEV) is due on the earlier of its two dates. A change applies to the issues that are
        open already.
      </Muted>
      {submit}
    </Form>
  );
}

export default function DueDatesPage(): ReactNode {
  return (
    <IssuesPage>
      <PolicyCard
        title="Days to fix an issue"
        description="Counted from when it was found, or came back."
        lock="dueDates"
        form={DueDatesForm}
      />
    </IssuesPage>
  );
}
