import type { CloudProvider } from '@foreshore/shared/clouds';
import {
  awsCredentials,
  azureCredentials,
  cloudflareCredentials,
  digitalOceanCredentials,
} from '@foreshore/shared/schemas/clouds';
import { zodResolver } from '@hookform/resolvers/zod';
import { Button } from '@mui/material';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type FieldValues, useForm } from 'react-hook-form';
import { z } from 'zod';
import { trpc } from '../../../api/client.ts';
import { CopyField } from '../../../ui/copy.tsx';
import { Form, TextInput } from '../../../ui/form.tsx';
import { Row } from '../../../ui/layout.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { useAwsSetup } from './guides.tsx';
import { KeyInput, typedKey } from './key-input.tsx';

interface Props {
  /** Of the account whose credentials are replaced. Without it, one is added. */
  id?: string;
  onSaved: (id: string) => unknown;
  /** The button that leaves the form. */
  leave: ReactNode;
}

interface Fields<Values> {
  schema: z.ZodType<Values, FieldValues>;
  add: { mutateAsync: (values: Values) => Promise<{ id: string }> };
  replace: { mutateAsync: (values: Values & { id: string }) => Promise<{ id: string }> };
  children: ReactNode;
}

const QUIET = { meta: { failure: false } } as const;
const SECRET = { type: 'password', autoComplete: 'new-password' };
const GUID = '00000000-0000-0000-0000-000000000000';

function Frame<Values>({ id, onSaved, leave, schema, add, replace, children }: Props & Fields<Values>): ReactNode {
  const form = useForm<FieldValues, unknown, Values>({ resolver: zodResolver(schema) });
  async function save(values: Values): Promise<void> {
    const account = await (id ? replace.mutateAsync({ ...values, id }) : add.mutateAsync(values));
    await onSaved(account.id);
  }
  return (
    <Form form={form} onSubmit={save}>
      {children}
      <Row>
        <Button type="submit" variant="contained" loading={form.formState.isSubmitting}>
          {id ? 'Test and replace' : 'Test and add'}
        </Button>
        {leave}
      </Row>
    </Form>
  );
}

function Aws(props: Props): ReactNode {
  const add = useMutation(trpc.clouds.addAws.mutationOptions(QUIET));
  const replace = useMutation(trpc.clouds.replaceAws.mutationOptions(QUIET));
  const role = awsCredentials.pick({ roleArn: true });
  return (
    <Loaded query={useAwsSetup()}>
      {({ externalID }) => (
        <Frame {...props} schema={role.transform((typed) => ({ ...typed, externalID }))} add={add} replace={replace}>
          <TextInput name="roleArn" label="Role ARN" placeholder="arn:aws:iam::123456789012:role/foreshore" />
          <CopyField label="External ID" value={externalID} />
        </Frame>
      )}
    </Loaded>
  );
}

function Gcp(props: Props): ReactNode {
  const add = useMutation(trpc.clouds.addGcp.mutationOptions(QUIET));
  const replace = useMutation(trpc.clouds.replaceGcp.mutationOptions(QUIET));
  return (
    <Frame {...props} schema={z.object({ key: typedKey })} add={add} replace={replace}>
      <KeyInput />
    </Frame>
  );
}

function Azure(props: Props): ReactNode {
  const add = useMutation(trpc.clouds.addAzure.mutationOptions(QUIET));
  const replace = useMutation(trpc.clouds.replaceAzure.mutationOptions(QUIET));
  return (
    <Frame {...props} schema={azureCredentials} add={add} replace={replace}>
      <TextInput name="tenantID" label="Tenant ID" placeholder={GUID} />
      <TextInput name="subscriptionID" label="Subscription ID" placeholder={GUID} />
      <TextInput name="clientID" label="Client ID" placeholder={GUID} />
      <TextInput name="clientSecret" label="Client secret" {...SECRET} />
    </Frame>
  );
}

function DigitalOcean(props: Props): ReactNode {
  const add = useMutation(trpc.clouds.addDigitalOcean.mutationOptions(QUIET));
  const replace = useMutation(trpc.clouds.replaceDigitalOcean.mutationOptions(QUIET));
  return (
    <Frame {...props} schema={digitalOceanCredentials} add={add} replace={replace}>
      <TextInput name="apiKey" label="Personal access token" placeholder="dop_v1_…" {...SECRET} />
    </Frame>
  );
}

function Cloudflare(props: Props): ReactNode {
  const add = useMutation(trpc.clouds.addCloudflare.mutationOptions(QUIET));
  const replace = useMutation(trpc.clouds.replaceCloudflare.mutationOptions(QUIET));
  return (
    <Frame {...props} schema={cloudflareCredentials} add={add} replace={replace}>
      <TextInput name="accountID" label="Account ID" placeholder="32 hexadecimal digits" />
      <TextInput name="apiToken" label="API token" {...SECRET} />
    </Frame>
  );
}

const FORMS = { aws: Aws, gcp: Gcp, azure: Azure, digitalocean: DigitalOcean, cloudflare: Cloudflare };

export function CredentialsForm({ provider, ...props }: Props & { provider: CloudProvider }): ReactNode {
  const ProviderForm = FORMS[provider];
  return <ProviderForm {...props} />;
}
