import { ratingOf } from '@foreshore/shared/severity';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { Output } from '../../api/types.ts';
import { colour, tone } from '../../ui/theme/colours.ts';
import { AXIS, GRID, MARGIN, TOOLTIP } from './chart-style.ts';

type Band = Output<'stats', 'byScore'>['bands'][number];

export function ScoreBars({
  bands,
  linkTo,
  height = 180,
}: {
  bands: Band[];
  linkTo: (band: Band) => string;
  height?: number;
}): ReactNode {
  const navigate = useNavigate();
  const bars = bands.map(({ severityGte: from, count }) => ({
    name: `${from}–${from + 1}`,
    count,
    fill: tone(ratingOf(from)).chart,
  }));
  return (
    <BarChart responsive title="Issues by CVSS score" width="100%" height={height} data={bars} margin={MARGIN}>
      <CartesianGrid {...GRID} />
      <XAxis dataKey="name" interval={0} {...AXIS} />
      <YAxis width="auto" allowDecimals={false} {...AXIS} />
      <Tooltip {...TOOLTIP} cursor={{ fill: colour.subtle }} />
      <Bar
        name="Issues"
        dataKey="count"
        radius={[3, 3, 0, 0]}
        maxBarSize={28}
        cursor="pointer"
        isAnimationActive={false}
        onClick={(_, index) => bands[index] && navigate(linkTo(bands[index]))}
      />
    </BarChart>
  );
}
