import { Box, Button, Link as TextLink, Paper, Stack, Typography } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { Navigate } from 'react-router';
import { useBrand } from '../../api/instance.ts';
import { useCan } from '../../api/session.ts';
import { useRoots } from '../../api/surface.ts';
import type { Asset } from '../../api/types.ts';
import { Row, Spacer } from '../../ui/layout.tsx';
import { Link } from '../../ui/link.tsx';
import { Logo } from '../../ui/logo.tsx';
import { Loading } from '../../ui/states.tsx';
import { Mono } from '../../ui/text.tsx';
import { SCAN_TIMING } from '../../widgets/scan-timing.ts';
import { isReadyToStart, StartScanning } from '../../widgets/start-scanning.tsx';
import { VerifyDomain } from '../../widgets/verify-domain.tsx';
import { ContactModal } from '../contact/contact-modal.tsx';
import { FirstResults } from './first-results.tsx';
import { Step } from './step.tsx';

function stepOf(root: Asset | undefined): number {
  if (!root) return 1;
  if (root.rootVerificationStatus !== 'verified') return 2;
  return isReadyToStart(root) ? 3 : 4;
}

export default function OnboardingPage(): ReactNode {
  const mayAdd = useCan()('add', 'RootAsset');
  const can = useCan();
  const roots = useRoots();
  const brand = useBrand();
  const [isWriting, setWriting] = useState(false);
  if (!roots) return <Loading />;
  const [root] = roots;
  if (roots.length > 1 || (root && root.type !== 'domain') || !can('update', 'RootAsset'))
    return <Navigate replace to="/management/root-assets" />;
  const current = stepOf(root);

  return (
    <Stack component="main" spacing={2} sx={{ maxWidth: 680, mx: 'auto', p: 2, pt: 3 }}>
      <Row>
        <Logo />
        <Spacer />
        <Button component={Link} to="/management" variant="text">
          Skip onboarding
        </Button>
      </Row>
      <Box>
        <Typography variant="h1">Welcome to {brand?.name}</Typography>
        <Typography color="textSecondary">From one domain to all that you expose to the internet.</Typography>
      </Box>
      <Paper component="ol" variant="outlined" sx={{ p: 0, listStyle: 'none' }}>
        <Step
          number={1}
          current={current}
          title={
            root ? (
              <>
                Your root asset is <Mono>{root.value}</Mono>
              </>
            ) : (
              'Add a root asset'
            )
          }
          description="A domain that you own. Everything else is found from there."
        >
          {mayAdd && (
            <Button component={Link} to="/management/root-assets/new" variant="contained">
              Add a root asset
            </Button>
          )}
        </Step>
        <Step
          number={2}
          current={current}
          title={current > 2 ? 'Ownership verified' : 'Prove that you own it'}
          description="Nothing is scanned before that."
        >
          {root && <VerifyDomain root={root} />}
        </Step>
        <Step
          number={3}
          current={current}
          title={current > 3 ? 'Scanning started' : 'Start scanning'}
          description="Checks only read: they send no exploit and guess no password."
        >
          {root && <StartScanning root={root} />}
        </Step>
        <Step
          number={4}
          current={current}
          title="See what is found"
          description={`${SCAN_TIMING} The scan goes on if you leave this page.`}
        >
          <FirstResults />
        </Step>
      </Paper>
      <Typography color="textSecondary" sx={{ textAlign: 'center' }}>
        Many domains, or questions about plans?{' '}
        <TextLink component="button" underline="always" onClick={() => setWriting(true)}>
          Contact sales
        </TextLink>
      </Typography>
      {isWriting && <ContactModal channel="sales" onClose={() => setWriting(false)} />}
    </Stack>
  );
}
