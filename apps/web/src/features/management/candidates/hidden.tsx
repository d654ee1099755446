import { plural } from '@foreshore/shared/text';
import { Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePlanStatus } from '../../../api/plan.ts';
import { Card } from '../../../ui/layout.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { ChoosePlan } from '../../../widgets/choose-plan.tsx';

export function HiddenCandidates(): ReactNode {
  const count = usePlanStatus()?.hiddenCandidates;
  return (
    <Card sx={{ height: 320 }}>
      <EmptyState
        icon={Lock}
        tone="accent"
        title="Root assets candidates not visible for trial accounts"
        action={<ChoosePlan reason="candidates-trial-limit" />}
      >
        {count ? `${plural(count, 'candidate')} found so far.` : 'A plan shows all that are found.'}
      </EmptyState>
    </Card>
  );
}
