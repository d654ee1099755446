import { Button } from '@mui/material';
import { CircleCheck, CircleDashed, Globe, KeyRound, Play, Radar } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCan } from '../api/session.ts';
import { useStage } from '../api/surface.ts';
import type { Asset } from '../api/types.ts';
import { Link } from '../ui/link.tsx';
import { EmptyState, Loading } from '../ui/states.tsx';

const NEXT_STEPS = {
  'no-root': {
    icon: Globe,
    title: 'No root asset yet',
    text: 'Add a domain that you own. Everything else is found from there.',
    action: 'Add a root asset',
    to: '/management/root-assets/new',
  },
  'not-verified': {
    icon: KeyRound,
    title: 'Verification required',
    text: 'Nothing is scanned until you have proved that a root asset is yours.',
    action: 'Verify ownership',
    to: '/onboarding',
  },
  'not-started': {
    icon: Play,
    title: 'Scanning has not started',
    text: 'Your root asset is verified and ready to be scanned.',
    action: 'Set up scanning',
    to: '/onboarding',
  },
};

interface Props {
  title: string;
  /** The asset that the list is about. */
  asset?: Asset;
  children?: ReactNode;
}

/** The empty state of anything that scans fill. It says why there is nothing, and `title` only once a scan has ended. */
export function NothingYet({ title, asset, children }: Props): ReactNode {
  const stage = useStage();
  const maySetUp = useCan()('update', 'RootAsset');
  if (!stage) return <Loading />;
  // A certificate is judged where it is served.
  if (stage === 'scanned' && asset && asset.type !== 'ssl' && !asset.lastScannedAt)
    return (
      <EmptyState icon={CircleDashed} title={asset.isScannable ? 'Not scanned yet' : 'This asset is not scanned'} />
    );
  if (stage === 'scanned')
    return (
      <EmptyState icon={CircleCheck} title={title}>
        {children}
      </EmptyState>
    );
  if (stage === 'scanning') {
    return (
      <EmptyState icon={Radar} tone="accent" title="A scan is running">
        Results appear here as they are found.
      </EmptyState>
    );
  }
  const step = NEXT_STEPS[stage];
  return (
    <EmptyState
      icon={step.icon}
      title={step.title}
      action={
        maySetUp && (
          <Button component={Link} to={step.to}>
            {step.action}
          </Button>
        )
      }
    >
      {step.text}
    </EmptyState>
  );
}
