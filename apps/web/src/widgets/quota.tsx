import type { ReactNode } from 'react';
import { formatCount } from '../ui/format.ts';
import { Muted } from '../ui/text.tsx';

export const Quota = ({ used, limit }: { used: number; limit: number | null }): ReactNode => (
  <>
    {formatCount(used)}
    {limit !== null && <Muted> of {formatCount(limit)}</Muted>}
  </>
);
