import { groupBy } from '@foreshore/shared/collections';
import type { Choice, CustomerCompany, TrackerKind } from '@foreshore/shared/schemas/tickets';
import { plural } from '@foreshore/shared/text';
import { Alert, Button, OutlinedInput, Pagination, Stack, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { trpc } from '../../api/client.ts';
import { errorText } from '../../api/errors.ts';
import { Row } from '../../ui/layout.tsx';
import { Modal } from '../../ui/modal.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Muted, Truncated } from '../../ui/text.tsx';
import { toast } from '../../ui/toast.ts';
import { ChoicePicker } from './choice-picker.tsx';

const PAGE_SIZE = 10;

/** Companies by tenant id. Null takes a customer's company away. */
type Changes = Record<string, Choice | null>;

/** Without letter case and punctuation, or the owner of a repository. */
const plainName = ({ name }: { name: string }): string =>
  name.toLowerCase().replaceAll(/^[\w.-]+\/(?=[\w.-]+$)|[^\p{L}\p{N}]/gu, '');

/** A name that fits several companies matches none. */
function matchesByName(customers: CustomerCompany[], choices: Choice[]): Changes {
  const byName = groupBy(choices, plainName);
  return Object.fromEntries(
    customers.flatMap((customer) => {
      const [match, other] = byName.get(plainName(customer)) ?? [];
      return match && !other ? [[customer.tenantId, match]] : [];
    }),
  );
}

export function CustomersModal({ kind, onClose }: { kind: TrackerKind; onClose: () => void }): ReactNode {
  const option = kind.options.find(({ name }) => name === kind.company.option);
  const [noun, isChoice] = [option?.label.toLowerCase(), option?.type === 'choice'];
  const [changes, setChanges] = useState<Changes>({});
  const [{ search, page }, setView] = useState({ search: '', page: 1 });
  const query = useQuery(trpc.tracker.customers.queryOptions());
  const companies = useQuery(trpc.tracker.choices.queryOptions({ option: kind.company.option }, { enabled: isChoice }));
  const save = useMutation(
    trpc.tracker.mapCustomers.mutationOptions({
      meta: { failure: false },
      onSuccess({ changed }) {
        toast.success(`${plural(changed, 'customer')} changed`);
        onClose();
      },
    }),
  );

  const companyOf = ({ tenantId, company }: CustomerCompany): Choice | null =>
    changes[tenantId] === undefined ? company : changes[tenantId];
  const customers = query.data?.customers ?? [];
  const inheriting = customers.filter(({ hasOwnTracker }) => !hasOwnTracker);
  const unmapped = inheriting.filter((customer) => !companyOf(customer));
  const matches = matchesByName(unmapped, companies.data?.choices ?? []);
  const shown = customers.filter(({ name }) => name.toLowerCase().includes(search.trim().toLowerCase()));
  const edits = Object.entries(changes).map(([tenantId, company]) => ({ tenantId, company: company?.id ?? '' }));
  const problem = save.error ?? companies.error;
  const placeholder = kind.company.isNeeded ? 'None: no tickets' : `Your own ${noun}`;

  function inputFor(customer: CustomerCompany): ReactNode {
    const [id, value] = [customer.tenantId, companyOf(customer)];
    const set = (company: Choice | null): void => setChanges({ ...changes, [id]: company });
    if (customer.hasOwnTracker) return <Muted>Has its own tracker</Muted>;
    return isChoice ? (
      <ChoicePicker {...{ id, value, placeholder }} choices={companies.data?.choices} onChange={set} />
    ) : (
      <OutlinedInput
        {...{ id, placeholder }}
        size="small"
        value={value?.id ?? ''}
        onChange={({ target: { value: text } }) => set(text ? { id: text, name: text } : null)}
      />
    );
  }

  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="contained"
        disabled={edits.length === 0}
        loading={save.isPending}
        onClick={() => save.mutate({ customers: edits })}
      >
        Save
      </Button>
    </>
  );
  return (
    <Modal title={`Each customer's ${noun}`} onClose={onClose} actions={actions}>
      <Loaded query={query}>
        {() => (
          <Stack spacing={1} useFlexGap>
            {problem && <Alert severity="error">{errorText(problem)}</Alert>}
            <Typography color="textSecondary">
              {inheriting.length - unmapped.length} of {plural(inheriting.length, 'customer')} mapped. A customer sees
              only its own {noun}.
            </Typography>
            <Row sx={{ mb: 1 }}>
              <OutlinedInput
                size="small"
                sx={{ flex: 1 }}
                placeholder="Find a customer"
                inputProps={{ 'aria-label': 'Find a customer' }}
                value={search}
                onChange={({ target }) => setView({ search: target.value, page: 1 })}
              />
              {isChoice && (
                <Button
                  disabled={Object.keys(matches).length === 0}
                  onClick={() => setChanges({ ...changes, ...matches })}
                >
                  Match {Object.keys(matches).length || ''} by name
                </Button>
              )}
            </Row>
            {shown.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((customer) => (
              <Row
                key={customer.tenantId}
                sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 2fr) minmax(0, 3fr)', minHeight: 32 }}
              >
                <label htmlFor={customer.tenantId}>
                  <Truncated title={customer.name}>{customer.name}</Truncated>
                </label>
                {inputFor(customer)}
              </Row>
            ))}
            {shown.length > PAGE_SIZE && (
              <Pagination
                size="small"
                count={Math.ceil(shown.length / PAGE_SIZE)}
                page={page}
                onChange={(_, to) => setView({ search, page: to })}
              />
            )}
          </Stack>
        )}
      </Loaded>
    </Modal>
  );
}
