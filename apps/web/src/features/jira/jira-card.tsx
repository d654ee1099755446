import { jiraLogin, type JiraSettings } from '@foreshore/shared/schemas/jira';
import { zodResolver } from '@hookform/resolvers/zod';
import { Button, Typography } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useForm } from 'react-hook-form';
import { trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import { ActionMenu } from '../../ui/action-menu.tsx';
import { confirm } from '../../ui/confirm.tsx';
import { FormModal } from '../../ui/form-modal.tsx';
import { TextInput } from '../../ui/form.tsx';
import { KeyValues } from '../../ui/key-values.tsx';
import { Card, Row } from '../../ui/layout.tsx';
import { OriginBadge, useSharing } from '../../widgets/sharing.tsx';
import { ProjectModal } from './project-modal.tsx';

const FORGET = {
  title: 'Connect to another project?',
  body: 'The saved login and project are deleted. Tickets that exist stay in Jira.',
  action: 'Delete the settings',
  isDangerous: true,
};

function LoginModal({
  saved,
  onDone,
  onClose,
}: {
  saved?: JiraSettings;
  onDone: () => void;
  onClose: () => void;
}): ReactNode {
  const logIn = useMutation(
    trpc.jira.logIn.mutationOptions({
      meta: { success: 'Settings updated', failure: 'Settings update failed' },
      onSuccess: onDone,
    }),
  );
  const form = useForm({
    resolver: zodResolver(jiraLogin),
    defaultValues: { url: saved?.url ?? '', username: saved?.username ?? '', apiToken: '' },
  });
  return (
    <FormModal
      staysOpen
      title="Connect Jira"
      action="Authenticate"
      form={form}
      onSubmit={(values) => logIn.mutateAsync(values)}
      onClose={onClose}
    >
      <TextInput
        name="url"
        label="URL"
        type="url"
        placeholder="https://example.atlassian.net"
        readOnly={Boolean(saved)}
      />
      <TextInput name="username" label="Username" autoComplete="off" readOnly={Boolean(saved)} />
      <TextInput
        name="apiToken"
        label="API token"
        type="password"
        autoComplete="off"
        hint="On Data Center, a personal access token. A scoped token needs read:jira-work, write:jira-work and read:jira-user."
      />
    </FormModal>
  );
}

function ruleOf({ minRating, kev, maxPerDay }: JiraSettings['automatic']): string {
  const cases = [minRating && `${minRating} and above`, kev && 'KEV'].filter(Boolean);
  return cases.length > 0 ? `For ${cases.join(', and ')}; at most ${maxPerDay} a day` : 'Off';
}

export default function JiraCard(): ReactNode {
  const [modal, setModal] = useState<'login' | 'project'>();
  const { data: jira } = useQuery(trpc.jira.get.queryOptions());
  const remove = useMutation(trpc.jira.remove.mutationOptions({ meta: { failure: 'Failed to delete integration' } }));
  const mayChange = useCan()('update', 'JiraSettings');
  const sharing = useSharing();
  const own = jira && !jira.isInherited ? jira : undefined;
  const close = (): void => setModal(undefined);

  const actions = jira && (
    <>
      <OriginBadge origin={jira} />
      {own && mayChange && (
        <ActionMenu
          icon
          label="More for Jira"
          actions={[
            sharing(own),
            { label: 'Replace the token', onClick: () => setModal('login') },
            {
              label: 'Connect to another project',
              isDangerous: true,
              onClick: async () => (await confirm(FORGET)) && remove.mutate(),
            },
          ]}
        />
      )}
    </>
  );
  return (
    <Card title="Jira" description="Tickets for issues and for fix-first actions." actions={actions}>
      {jira ? (
        <KeyValues
          items={{
            Site: jira.url,
            Username: jira.username,
            Project: jira.projectKey ? `${jira.projectKey}, as ${jira.issueType}` : 'Not chosen yet',
            'Automatic tickets': jira.projectKey && ruleOf(jira.automatic),
          }}
        />
      ) : (
        <Typography color="textSecondary">Authenticate first, providing URL, username and API token</Typography>
      )}
      <Row sx={{ mt: 1.5 }}>
        {own ? (
          <Button disabled={!mayChange} onClick={() => setModal('project')}>
            {own.projectKey ? 'Configure' : 'Choose a project'}
          </Button>
        ) : (
          <Button disabled={!mayChange} onClick={() => setModal('login')}>
            {jira ? 'Connect your own' : 'Connect Jira'}
          </Button>
        )}
      </Row>
      {modal === 'login' && (
        <LoginModal saved={own} onDone={() => setModal(own?.projectKey ? undefined : 'project')} onClose={close} />
      )}
      {modal === 'project' && own && <ProjectModal saved={own} onClose={close} />}
    </Card>
  );
}
