import { type Rating, RATINGS } from '@foreshore/shared/severity';
import type { ReactNode } from 'react';
import { Badge } from './chips.tsx';
import { formatCount } from './format.ts';
import { Row } from './layout.tsx';

/** One chip for each severity that has issues, such as "2 C". */
export function SeverityCounts({ counts }: { counts: Record<Rating, number> }): ReactNode {
  return (
    <Row sx={{ gap: 0.5, flexShrink: 0 }}>
      {RATINGS.filter((rating) => counts[rating] > 0).map((rating) => (
        <Badge key={rating} tone={rating} hint={`${formatCount(counts[rating])} ${rating}`}>
          {formatCount(counts[rating])}{' '}
          {/* A capital I would read as a 1. */ rating === 'info' ? 'i' : rating.charAt(0).toUpperCase()}
        </Badge>
      ))}
    </Row>
  );
}
