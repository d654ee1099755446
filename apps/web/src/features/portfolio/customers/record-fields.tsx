import { type Contact, REPORT_FREQUENCIES, reportFrequency } from '@foreshore/shared/schemas/customers';
import { Box } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import type { Input, Output } from '../../../api/types.ts';
import { SelectInput, TextInput } from '../../../ui/form.tsx';
import { splitList } from '../../../ui/format.ts';

export type CustomerRecord = Output<'customers', 'get'>;

const NONE = 'none';

export const TWO_COLUMNS = { display: 'grid', gridTemplateColumns: { xs: '1fr', sm: '1fr 1fr' }, gap: 1.75 };

/** Empty for those who may not see tiers. */
export function useTiers(): Output<'tiers', 'list'>['data'] {
  const enabled = useCan()('view', 'Customer');
  return useQuery(trpc.tiers.list.queryOptions({ size: 100 }, { ...LIST, enabled })).data?.data ?? [];
}

export const contactText = ({ name, email }: Contact): string => (name ? `${name} <${email}>` : email);

function contactsIn(line: string): Contact[] {
  const named = [...line.matchAll(/([^<>]*)<([^<>]*)>[\s,;]*/g)];
  const rest = splitList(line.replaceAll(/[^<>]*<[^<>]*>/g, ''));
  return [
    ...named.map(([, name = '', email = '']) => ({ email, name: name.trim() || undefined })),
    ...rest.map((email) => ({ email })),
  ];
}

export type RecordValues = Record<
  'name' | 'tierId' | 'contacts' | 'externalId' | 'authorisedBy' | 'contractReference' | 'endDate' | 'reportEvery',
  string
>;

export const valuesOf = (record?: CustomerRecord): RecordValues => ({
  name: record?.name ?? '',
  tierId: record?.tier?.id ?? NONE,
  contacts: record?.contacts.map(contactText).join('\n') ?? '',
  externalId: record?.externalId ?? '',
  authorisedBy: record?.authorisedBy ?? '',
  contractReference: record?.contractReference ?? '',
  endDate: record?.endDate ?? '',
  reportEvery: record?.reportEvery ?? NONE,
});

export const inputOf = (values: RecordValues): Omit<Input<'customers', 'add'>, 'roots'> => ({
  ...values,
  tierId: values.tierId === NONE ? null : values.tierId,
  contacts: values.contacts.split('\n').flatMap(contactsIn),
  endDate: values.endDate || null,
  reportEvery: reportFrequency.safeParse(values.reportEvery).data ?? null,
});

/** All of a record but the name. */
export function RecordFields({
  tier,
  authoriserHint,
}: {
  tier?: CustomerRecord['tier'];
  authoriserHint: string;
}): ReactNode {
  const tiers = Object.fromEntries([...useTiers(), ...(tier ? [tier] : [])].map(({ id, name }) => [id, name]));
  return (
    <>
      <Box sx={TWO_COLUMNS}>
        <SelectInput name="tierId" label="Tier" options={{ [NONE]: 'None', ...tiers }} />
        <SelectInput
          name="reportEvery"
          label="Executive summary to its contacts"
          options={{ [NONE]: 'As its tier says', ...REPORT_FREQUENCIES }}
        />
      </Box>
      <TextInput
        multiline
        minRows={2}
        name="contacts"
        label="Contacts"
        hint="One on a line: Ann Lee <ann@example.com>"
      />
      <TextInput name="authorisedBy" label="Authorised by" hint={authoriserHint} />
      <Box sx={TWO_COLUMNS}>
        <TextInput name="contractReference" label="Contract reference" />
        <TextInput name="endDate" type="date" label="End date" hint="Scanning stops when that day ends (UTC)." />
      </Box>
      <TextInput name="externalId" label="External id" hint="Its id in your CRM or billing system." />
    </>
  );
}
