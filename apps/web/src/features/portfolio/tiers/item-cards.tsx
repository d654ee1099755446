import { REPORT_FREQUENCIES } from '@foreshore/shared/schemas/customers';
import { REPORT_TYPES } from '@foreshore/shared/schemas/reports';
import { MAX_REASON_LENGTH, RULE_ACTIONS } from '@foreshore/shared/schemas/rules';
import { Box, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { CheckInput, SelectInput, TextInput } from '../../../ui/form.tsx';
import { capitalised, splitList } from '../../../ui/format.ts';
import { numberOrNull } from '../../../widgets/policy-card.tsx';
import { CheckOrCveInput } from '../../issues/rules/rule-modal.tsx';
import { TWO_COLUMNS } from '../customers/record-fields.tsx';
import { ItemList } from './item-list.tsx';
import { RATING_FLOORS, ratingAndUp, type TierProps } from './tier.ts';

const { never: _, ...FREQUENCIES } = REPORT_FREQUENCIES;

const addresseesOf = ({ toContacts, recipients }: { toContacts: boolean; recipients: string[] }): string =>
  `To ${[...(toContacts ? ["the customer's contacts"] : []), ...recipients].join(', ')}`;

const withAddresses = <Values extends { recipients: string }>(
  values: Values,
): Omit<Values, 'recipients'> & { recipients: string[] } => ({ ...values, recipients: splitList(values.recipients) });

const ADDRESSEES = (
  <>
    <CheckInput name="toContacts" label="Send it to the customer's contacts" />
    <TextInput name="recipients" label="Other recipients" hint="The same for every customer, such as your own desk." />
  </>
);

export function ReportsCard({ tier, save }: TierProps): ReactNode {
  return (
    <ItemList
      title="Reports"
      description="Each covers the week, month or quarter that has just ended."
      noun="report"
      items={tier.reports}
      describe={(report) => ({
        label: `${FREQUENCIES[report.every]} ${REPORT_TYPES[report.type].toLowerCase()}`,
        hint: `${addresseesOf(report)}${report.needsRelease ? ', once an analyst releases it' : ''}`,
      })}
      valuesOf={(report) => ({
        type: 'executive_summary' as const,
        every: 'month' as const,
        toContacts: true,
        needsRelease: false,
        ...report,
        recipients: report?.recipients.join(', ') ?? '',
      })}
      save={save && ((list) => save({ reports: list.map(withAddresses) }))}
    >
      <Box sx={TWO_COLUMNS}>
        <SelectInput name="type" label="Report" options={REPORT_TYPES} />
        <SelectInput name="every" label="How often" options={FREQUENCIES} />
      </Box>
      {ADDRESSEES}
      <CheckInput name="needsRelease" label="Wait for an analyst to release it" />
    </ItemList>
  );
}

const TOPICS = [
  ['assets', 'new assets and ports'],
  ['threats', 'malicious traffic'],
  ['health', 'problems with scanning'],
] as const;

export function AlertsCard({ tier, save }: TierProps): ReactNode {
  return (
    <ItemList
      title="Alerts"
      description="Mailed beside the customer's own alerts. The customer cannot turn these off."
      noun="alert"
      items={tier.alerts}
      describe={(alert) => {
        const issues = alert.vulns ? [`issues (${ratingAndUp(alert.minVulnRating).toLowerCase()}, and KEV)`] : [];
        const topics = [...issues, ...TOPICS.flatMap(([name, label]) => (alert[name] ? label : []))];
        return { label: capitalised(topics.join(', ') || 'nothing'), hint: addresseesOf(alert) };
      }}
      valuesOf={(alert) => ({
        vulns: true,
        minVulnRating: 'high' as const,
        assets: false,
        threats: true,
        health: false,
        toContacts: true,
        ...alert,
        recipients: alert?.recipients.join(', ') ?? '',
      })}
      save={save && ((list) => save({ alerts: list.map(withAddresses) }))}
    >
      <Stack>
        <CheckInput name="vulns" label="New, returning and overdue issues" />
        {TOPICS.map(([name, label]) => (
          <CheckInput key={name} name={name} label={capitalised(label)} />
        ))}
      </Stack>
      <SelectInput
        name="minVulnRating"
        label="Issues rated"
        hint="An issue in KEV always counts."
        options={RATING_FLOORS}
      />
      {ADDRESSEES}
    </ItemList>
  );
}

function ScoreInput(): ReactNode {
  return (
    useWatch({ name: 'action' }) === 'rerate' && (
      <TextInput name="score" label="New score" type="number" inputProps={{ min: 0, max: 10, step: 0.1 }} />
    )
  );
}

export function RulesCard({ tier, save }: TierProps): ReactNode {
  return (
    <ItemList
      title="Standing rules"
      description="The first that matches applies. A customer's own rules come before these."
      noun="rule"
      items={tier.rules}
      describe={({ action, score, alertId, tag, reason }) => ({
        label: `${action === 'rerate' ? `Set the score to ${score}` : RULE_ACTIONS[action]}: ${alertId ?? 'any issue'}${tag ? ` on assets tagged ${tag}` : ''}`,
        hint: reason,
      })}
      valuesOf={(rule) => ({
        id: rule?.id,
        action: rule?.action ?? 'accept',
        reason: rule?.reason ?? '',
        isShared: rule?.isShared ?? false,
        alertId: rule?.alertId ?? '',
        tag: rule?.tag ?? '',
        score: `${rule?.score ?? ''}`,
      })}
      save={
        save &&
        ((list) =>
          save({
            rules: list.map(({ alertId, tag, score, ...rule }) => ({
              ...rule,
              alertId: alertId.trim() || null,
              tag: tag.trim() || null,
              score: rule.action === 'rerate' ? numberOrNull(score) : null,
            })),
          }))
      }
    >
      <TextInput name="reason" label="Reason" inputProps={{ maxLength: MAX_REASON_LENGTH }} />
      <CheckInput name="isShared" label="Share the reason with the customers" />
      <CheckOrCveInput />
      <TextInput name="tag" label="Asset tag" placeholder="Any" />
      <Box sx={TWO_COLUMNS}>
        <SelectInput name="action" label="Then" options={RULE_ACTIONS} />
        <ScoreInput />
      </Box>
    </ItemList>
  );
}
