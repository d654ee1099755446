import type { ReactNode } from 'react';
import type { DashboardView } from '../../../app/feature.ts';
import { SeverityTrend } from '../../../widgets/charts/severity-trend.tsx';

export default function OverTime({ isKevOnly }: DashboardView): ReactNode {
  return <SeverityTrend filter={{ isKev: isKevOnly || undefined }} />;
}
