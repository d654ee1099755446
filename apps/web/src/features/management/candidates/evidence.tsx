import { DISCOVERY_METHODS } from '@foreshore/shared/graph';
import { LinearProgress } from '@mui/material';
import type { ReactNode } from 'react';
import { Row } from '../../../ui/layout.tsx';

const METHOD_NAMES: Record<string, string> = DISCOVERY_METHODS;

export const methodName = (method: string): string => METHOD_NAMES[method] ?? method;

export const Confidence = ({ percent }: { percent: number | null }): ReactNode => (
  <Row>
    <LinearProgress aria-label="Confidence" variant="determinate" value={percent ?? 0} sx={{ width: 48 }} />
    {percent}%
  </Row>
);
