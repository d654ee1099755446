import type { ReactNode } from 'react';
import { formatCount } from '../../ui/format.ts';
import { Row } from '../../ui/layout.tsx';
import { Muted, Unknown } from '../../ui/text.tsx';

const [WIDTH, HEIGHT] = [64, 18];

/** A line of open issues by day, and how much the count has changed along it. */
export function Trend({ counts }: { counts: number[] }): ReactNode {
  if (counts.length < 2) return <Unknown />;
  const top = Math.max(1, ...counts);
  const points = counts.map(
    (count, day) => `${(day / (counts.length - 1)) * WIDTH},${HEIGHT - 1 - (count / top) * (HEIGHT - 2)}`,
  );
  const change = (counts.at(-1) ?? 0) - (counts[0] ?? 0);
  return (
    <Row sx={{ color: 'primary.main' }}>
      <svg aria-hidden width={WIDTH} height={HEIGHT}>
        <polyline
          points={points.join(' ')}
          fill="none"
          stroke="currentColor"
          strokeWidth={1.5}
          strokeLinejoin="round"
        />
      </svg>
      <Muted>{change > 0 ? `+${formatCount(change)}` : formatCount(change)}</Muted>
    </Row>
  );
}
