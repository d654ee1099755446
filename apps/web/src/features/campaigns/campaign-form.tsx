import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { useNavigate } from 'react-router';
import { trpc } from '../../api/client.ts';
import { useSession } from '../../api/session.ts';
import { inTenant } from '../../api/tenant.ts';
import { FormModal } from '../../ui/form-modal.tsx';
import { TextInput } from '../../ui/form.tsx';
import { Muted } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { useCampaignScope } from '../../widgets/start-campaign.tsx';
import type { Campaign } from './parts.tsx';

type Values = Record<'name' | 'cves' | 'product' | 'template' | 'advice', string>;

const termsOf = ({ cves, ...values }: Values): Omit<Values, 'cves'> & { cves: string[] } => ({
  ...values,
  cves: cves.split(/[,;\n]/),
});

const Fields = (): ReactNode => (
  <>
    <TextInput name="name" label="Name" hint="Customers see it in the subject of their mail." />
    <TextInput multiline name="cves" label="CVEs" hint="Separated by commas. They need not be in any feed yet." />
    <TextInput
      name="product"
      label="Product and affected versions"
      hint="Such as FortiOS < 7.2.5 or Apache 2.4.49-2.4.50. Needed while no feed describes the CVEs."
    />
    <TextInput name="template" label="Template (optional)" hint="The id in a template that an operator has added." />
    <TextInput
      multiline
      minRows={3}
      name="advice"
      label="What to do (optional)"
      hint="It goes into each advisory and ticket."
    />
  </>
);

/** It starts from the address, which "Who is affected" fills in. */
export function NewCampaign({ onClose }: { onClose: () => void }): ReactNode {
  const params = useViewParams();
  const navigate = useNavigate();
  const { tenant } = useSession();
  const { isProviders, tenants } = useCampaignScope();
  const create = useMutation(trpc.campaigns.create.mutationOptions({ meta: { failure: false } }));
  const [cves = '', product = ''] = [params.text('cves'), params.text('product')];
  const form = useForm<Values>({ defaultValues: { name: cves || product, cves, product, template: '', advice: '' } });
  const tenantIds = isProviders ? params.list('tenantID') : undefined;
  const covered = tenants.filter(({ id }) => tenantIds?.includes(id) ?? true).map(({ name }) => name);

  async function submit(values: Values): Promise<void> {
    const { id } = await create.mutateAsync({ ...termsOf(values), tenantIds });
    await navigate(inTenant(`/campaigns/${id}`, tenant?.id), { replace: true });
  }

  return (
    <FormModal staysOpen title="Start a campaign" action="Start" form={form} onClose={onClose} onSubmit={submit}>
      <Muted>
        It covers {isProviders && !tenantIds ? 'all your customers' : covered.join(', ')}. Nothing is sent or scanned
        until you say so.
      </Muted>
      <Fields />
    </FormModal>
  );
}

export function EditCampaign({ campaign, onClose }: { campaign: Campaign; onClose: () => void }): ReactNode {
  const { id, name, cves, product, template, advice } = campaign;
  const update = useMutation(trpc.campaigns.update.mutationOptions({ meta: { failure: false } }));
  const form = useForm<Values>({
    defaultValues: { name, advice, cves: cves.join(', '), product: product ?? '', template: template ?? '' },
  });
  return (
    <FormModal
      title="Edit the campaign"
      action="Save"
      form={form}
      onClose={onClose}
      onSubmit={(values) => update.mutateAsync({ id, ...termsOf(values) })}
    >
      <Fields />
    </FormModal>
  );
}
