import { awsPolicy, awsTrustPolicy, type CloudProvider, permissionsOf, servicesOf } from '@foreshore/shared/clouds';
import type { AwsSetup } from '@foreshore/shared/schemas/clouds';
import { Alert, Box, Stack } from '@mui/material';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { CopyButton } from '../../../ui/copy.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { CodeBlock, Mono } from '../../../ui/text.tsx';

interface Step {
  text: ReactNode;
  copy?: [label: string, text: string];
}

const json = (value: object): string => JSON.stringify(value, null, 2);

const GCP_APIS = Object.values(servicesOf('gcp')).map(({ api }) => `${api}.googleapis.com`);

const awsSteps = (principal: string, externalID: string): Step[] => [
  {
    text: (
      <>
        In IAM, create a role with this custom trust policy. It admits only this installation, <Mono>{principal}</Mono>,
        and only on your behalf.
      </>
    ),
    copy: ['trust policy', json(awsTrustPolicy(principal, externalID))],
  },
  {
    text: 'Add this inline policy to the role. It only lists resources. Lightsail is optional.',
    copy: ['permissions policy', json(awsPolicy())],
  },
  { text: 'Enter the role’s ARN in the form.' },
];

const STEPS: Record<Exclude<CloudProvider, 'aws'>, Step[]> = {
  gcp: [
    {
      text: 'Open Cloud Shell in the project, and enable the five APIs.',
      copy: ['command for the APIs', `gcloud services enable ${GCP_APIS.join(' ')}`],
    },
    {
      text: 'Create a role that can only list, and a service account that has it.',
      copy: [
        'commands for the role',
        [
          'PROJECT=$(gcloud config get-value project)',
          'ACCOUNT=foreshore@$PROJECT.iam.gserviceaccount.com',
          `gcloud iam roles create foreshore --project $PROJECT --permissions ${permissionsOf('gcp').join()}`,
          'gcloud iam service-accounts create foreshore',
          'gcloud projects add-iam-policy-binding $PROJECT --member serviceAccount:$ACCOUNT --role projects/$PROJECT/roles/foreshore',
        ].join('\n'),
      ],
    },
    {
      text: 'Create its key, and put the file in the form. Delete your copy afterwards.',
      copy: ['command for the key', 'gcloud iam service-accounts keys create key.json --iam-account $ACCOUNT'],
    },
  ],
  azure: [
    {
      text: 'Open Cloud Shell, and note the ID of the subscription.',
      copy: ['command for the subscription', 'az account show --query id --output tsv'],
    },
    {
      text: 'Create an application with the Reader role on that subscription alone.',
      copy: [
        'command for the application',
        'az ad sp create-for-rbac --name foreshore --role Reader --scopes /subscriptions/$(az account show --query id --output tsv)',
      ],
    },
    {
      text: 'In its output, tenant is the Tenant ID, appId the Client ID and password the Client secret. The secret expires after a year.',
    },
  ],
  digitalocean: [
    { text: 'In the control panel of the team, open API and choose Generate New Token.' },
    {
      text: 'Choose Custom Scopes, and tick these, with any that DigitalOcean adds to them.',
      copy: ['scopes', ['account:read', ...permissionsOf('digitalocean')].join('\n')],
    },
    { text: 'Enter the token in the form.' },
  ],
  cloudflare: [
    { text: 'In the dashboard, open My Profile, then API Tokens, and create a custom token.' },
    {
      text: 'Give it these two permissions of the Zone group, for all zones of the account.',
      copy: ['permissions', permissionsOf('cloudflare').join('\n')],
    },
    { text: 'Enter the token in the form, with the Account ID from the Overview page of any zone.' },
    {
      text: 'Verify your domains as root assets too. Anyone can add a zone to Cloudflare, so the others are only offered as candidates.',
    },
  ],
};

const Steps = ({ steps }: { steps: Step[] }): ReactNode => (
  <Stack component="ol" spacing={1.5} useFlexGap sx={{ m: 0, pl: 2.5 }}>
    {steps.map(({ text, copy }, index) => (
      <li key={index}>
        {text}
        {copy && (
          <Box component="figure" aria-label={copy[0]} sx={{ position: 'relative', m: 0, mt: 0.75 }}>
            <CodeBlock tabIndex={0} sx={{ maxHeight: 214, pr: 6 }}>
              {copy[1]}
            </CodeBlock>
            <Box sx={{ position: 'absolute', top: 4, right: 12 }}>
              <CopyButton text={copy[1]} label={`Copy the ${copy[0]}`} />
            </Box>
          </Box>
        )}
      </li>
    ))}
  </Stack>
);

/** Each reading asks AWS who the installation is, so it is not repeated on every focus. */
export const useAwsSetup = (): UseQueryResult<AwsSetup, unknown> =>
  useQuery(trpc.clouds.awsSetup.queryOptions(undefined, { staleTime: Infinity }));

function AwsGuide(): ReactNode {
  return (
    <Loaded query={useAwsSetup()}>
      {({ principal, externalID, problem }) =>
        principal ? <Steps steps={awsSteps(principal, externalID)} /> : <Alert severity="warning">{problem}</Alert>
      }
    </Loaded>
  );
}

export const Guide = ({ provider }: { provider: CloudProvider }): ReactNode =>
  provider === 'aws' ? <AwsGuide /> : <Steps steps={STEPS[provider]} />;
