import { plural } from '@foreshore/shared/text';
import type { ReactNode } from 'react';
import { usePlanStatus } from '../api/plan.ts';
import { PlanNotice } from './plan-notice.tsx';

export function HiddenCandidates(): ReactNode {
  const count = usePlanStatus()?.hiddenCandidates;
  return (
    <PlanNotice
      title="Root assets candidates not visible for trial accounts"
      severity="info"
      reason="candidates-trial-limit"
    >
      {count ? `${plural(count, 'candidate')} found so far.` : 'A plan shows all that are found.'}
    </PlanNotice>
  );
}
