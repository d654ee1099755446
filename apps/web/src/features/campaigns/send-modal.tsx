import { CAMPAIGN_VERDICTS, type CampaignVerdict, campaignVerdict } from '@foreshore/shared/schemas/campaigns';
import { MAX_PAGE_SIZE } from '@foreshore/shared/schemas/common';
import { plural } from '@foreshore/shared/text';
import { Alert, Button, Checkbox, FormControlLabel, MenuItem, Select, Stack } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { FileText } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { trpc } from '../../api/client.ts';
import { download } from '../../api/download.ts';
import type { Output } from '../../api/types.ts';
import { Field } from '../../ui/field.tsx';
import { KeyValues } from '../../ui/key-values.tsx';
import { Row } from '../../ui/layout.tsx';
import { Modal } from '../../ui/modal.tsx';
import { Loaded } from '../../ui/states.tsx';
import { AdvisoryText } from './advisory.tsx';
import type { Campaign } from './parts.tsx';

type Preview = Output<'campaigns', 'preview'>;

function RecipientsNotice({ preview: { tenant, recipients, hasContacts } }: { preview: Preview }): ReactNode {
  if (recipients.length === 0)
    return (
      <Alert severity="warning">
        {tenant.name} has no contacts and no master account, so it will be skipped. Add a contact to its record.
      </Alert>
    );
  if (hasContacts) return null;
  return <Alert severity="info">{tenant.name} has no contacts on file, so this goes to its master account.</Alert>;
}

function Mail({ id, preview }: { id: string; preview: Preview }): ReactNode {
  const { tenant, recipients, advisory, brand, hasStatement } = preview;
  const statement = hasStatement && (
    <Button
      size="small"
      startIcon={<FileText />}
      onClick={() => download(`/campaigns/${id}/statement?tenantID=${tenant.id}`, 'statement.pdf')}
    >
      Statement of what was checked
    </Button>
  );
  const to = recipients.map(({ email, wasTold }) => (wasTold ? `${email} (has had this mail)` : email)).join(', ');
  return (
    <>
      <RecipientsNotice preview={preview} />
      <KeyValues labelWidth={64} items={{ To: to, Subject: advisory.subject, Attached: statement }} />
      <AdvisoryText advisory={advisory} brand={brand} />
    </>
  );
}

interface Props {
  campaign: Campaign;
  /** Writes to this tenant alone, whatever its verdict. */
  only?: string;
  onClose: () => void;
}

/** Nothing can be sent before its preview shows. */
export function SendModal({ campaign, only, onClose }: Props): ReactNode {
  const { id } = campaign;
  const selectId = useId();
  const [ticked, setTicked] = useState<CampaignVerdict[]>(['affected', 'version-unknown']);
  const [picked, setPicked] = useState<string>();
  const [isRepeat, setIsRepeat] = useState(false);
  const all = useQuery(trpc.campaigns.customers.queryOptions({ id, size: MAX_PAGE_SIZE }, { enabled: !only }));
  const chosen = all.data?.data.filter(({ verdict }) => ticked.includes(verdict)) ?? [];
  const tenantID = only ?? (chosen.find((customer) => customer.id === picked) ?? chosen[0])?.id;
  const preview = useQuery(
    trpc.campaigns.preview.queryOptions({ id, tenantID }, { enabled: tenantID !== undefined, gcTime: 0 }),
  );
  const send = useMutation(
    trpc.campaigns.send.mutationOptions({ meta: { success: 'The mail is on its way' }, onSuccess: onClose }),
  );

  const shown = tenantID ? preview.data : undefined;
  const count = ticked.reduce((sum, verdict) => sum + campaign.customers[verdict], 0);
  const to = only && shown ? { tenantIds: [only], verdicts: [shown.verdict] } : { verdicts: ticked };
  const isBlocked = !shown || (only !== undefined && shown.recipients.length === 0);
  const maySend = campaign.mayAct && campaign.state === 'active';
  const actions = maySend && (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="contained"
        disabled={isBlocked}
        loading={send.isPending}
        onClick={() => send.mutate({ id, ...to, isRepeat })}
      >
        {only ? 'Send' : `Send to ${plural(count, 'customer')}`}
      </Button>
    </>
  );
  const toggle = (verdict: CampaignVerdict): void =>
    setTicked(ticked.includes(verdict) ? ticked.filter((other) => other !== verdict) : [...ticked, verdict]);

  return (
    <Modal title={maySend ? 'Preview and send' : 'Preview'} width="md" onClose={onClose} actions={actions}>
      <Stack spacing={1.5} useFlexGap>
        {!only && (
          <Row sx={{ flexWrap: 'wrap', rowGap: 0 }}>
            {campaignVerdict.options.map((verdict) => (
              <FormControlLabel
                key={verdict}
                label={`${CAMPAIGN_VERDICTS[verdict]} (${campaign.customers[verdict]})`}
                control={<Checkbox checked={ticked.includes(verdict)} onChange={() => toggle(verdict)} />}
              />
            ))}
          </Row>
        )}
        {!only && tenantID && (
          <Field id={selectId} label="Preview for" hint="Each customer gets its own mail, with only its own assets.">
            <Select
              fullWidth
              id={selectId}
              labelId={`${selectId}-label`}
              value={tenantID}
              onChange={({ target }) => setPicked(target.value)}
            >
              {chosen.map((customer) => (
                <MenuItem key={customer.id} value={customer.id}>
                  {customer.name}
                </MenuItem>
              ))}
            </Select>
          </Field>
        )}
        {tenantID ? (
          <Loaded query={preview}>{(data) => <Mail id={id} preview={data} />}</Loaded>
        ) : (
          <Loaded query={all}>{() => <Alert severity="info">No customer has one of these verdicts.</Alert>}</Loaded>
        )}
        {maySend && (
          <FormControlLabel
            label="Also to those who have had the very same mail"
            control={<Checkbox checked={isRepeat} onChange={() => setIsRepeat(!isRepeat)} />}
          />
        )}
      </Stack>
    </Modal>
  );
}
