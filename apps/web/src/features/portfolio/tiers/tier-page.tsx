import { givenIn } from '@foreshore/shared/collections';
import { LOCK_NAMES, LOCKS } from '@foreshore/shared/locks';
import { RATINGS } from '@foreshore/shared/severity';
import { plural } from '@foreshore/shared/text';
import { Box, Button, Checkbox, FormControlLabel, Stack } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { useParams } from 'react-router';
import { trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import { Form, SelectInput, TextInput } from '../../../ui/form.tsx';
import { Card, Row } from '../../../ui/layout.tsx';
import { EmptyState, Loaded } from '../../../ui/states.tsx';
import { Muted } from '../../../ui/text.tsx';
import type { PolicyFormProps } from '../../../widgets/policy-card.tsx';
import { DueDatesForm } from '../../issues/due-dates-page.tsx';
import { ScheduleForm } from '../../scans/schedule-page.tsx';
import { TWO_COLUMNS } from '../customers/record-fields.tsx';
import { PortfolioPage } from '../portfolio-page.tsx';
import { AlertsCard, ReportsCard, RulesCard } from './item-cards.tsx';
import { QueriesCard } from './queries-card.tsx';
import { RATING_FLOORS, type Tier, type TierProps } from './tier.ts';

const SAVE = (
  <Row>
    <Button type="submit" variant="contained">
      Save
    </Button>
  </Row>
);

function TermsCard({ tier, save }: TierProps): ReactNode {
  const form = useForm({ defaultValues: { name: tier.name, approvalFrom: tier.approvalFrom ?? 'never' } });
  const [locks, setLocks] = useState(tier.locks);
  return (
    <Card title={tier.name} description={`A change here reaches its ${plural(tier.customersCount, 'customer')}.`}>
      <Form
        form={form}
        onSubmit={({ name, approvalFrom }) =>
          save?.({ name, locks, approvalFrom: RATINGS.find((rating) => rating === approvalFrom) ?? null })
        }
      >
        <Box sx={TWO_COLUMNS}>
          <TextInput name="name" label="Name" disabled={!save} />
          <SelectInput
            name="approvalFrom"
            label="Accepting a risk needs your approval"
            hint="So does calling it a false positive, or fixed before a scan shows that."
            disabled={!save}
            options={{ never: 'Never', ...RATING_FLOORS }}
          />
        </Box>
        <Stack component="fieldset" sx={{ border: 0, m: 0, p: 0 }}>
          <Box component="legend" sx={{ fontWeight: 500, p: 0 }}>
            Only your staff may change
          </Box>
          {LOCK_NAMES.map((lock) => (
            <FormControlLabel
              key={lock}
              disabled={!save}
              control={
                <Checkbox
                  checked={locks.includes(lock)}
                  onChange={(_, isOn) =>
                    setLocks(LOCK_NAMES.filter((one) => (one === lock ? isOn : locks.includes(one))))
                  }
                />
              }
              label={
                <>
                  {LOCKS[lock].label} <Muted>{LOCKS[lock].covers}</Muted>
                </>
              }
            />
          ))}
        </Stack>
        {save && SAVE}
      </Form>
    </Card>
  );
}

function policyPropsOf({ tier: { policy: own, inheritedPolicy: inherited }, save }: TierProps): PolicyFormProps {
  return {
    policy: { own, inherited, effective: { ...inherited, ...own } },
    isLocked: !save,
    submit: save && SAVE,
    async save(change) {
      const kept = Object.entries({ ...own, ...givenIn(change) }).filter(([, value]) => value !== null);
      await save?.({ policy: Object.fromEntries(kept) });
    },
  };
}

function TierCards({ tier }: { tier: Tier }): ReactNode {
  const change = useMutation(trpc.tiers.change.mutationOptions({ meta: { success: 'Tier saved', failure: false } }));
  const mayEdit = useCan()('update', 'Instance');
  const props: TierProps = {
    tier,
    save: mayEdit ? (terms) => change.mutateAsync({ ...terms, id: tier.id }) : undefined,
  };
  return (
    <Stack spacing={1.5} sx={{ maxWidth: 860 }}>
      <TermsCard {...props} />
      <ReportsCard {...props} />
      <AlertsCard {...props} />
      <RulesCard {...props} />
      <QueriesCard {...props} />
      <Card title="Days to fix an issue">
        <DueDatesForm {...policyPropsOf(props)} />
      </Card>
      <Card title="Scan schedule" description="A field that is left empty uses your default.">
        <ScheduleForm {...policyPropsOf(props)} />
      </Card>
    </Stack>
  );
}

export default function TierPage(): ReactNode {
  const { id } = useParams();
  return (
    <PortfolioPage>
      <Loaded query={useQuery(trpc.tiers.list.queryOptions({ size: 100 }))}>
        {({ data }) => {
          const tier = data.find((one) => one.id === id);
          return tier ? <TierCards key={tier.id} tier={tier} /> : <EmptyState title="There is no such tier" />;
        }}
      </Loaded>
    </PortfolioPage>
  );
}
