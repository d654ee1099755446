import { type Rating, RATINGS } from '@foreshore/shared/severity';
import { days, minutes } from '@foreshore/shared/time';
import { Button, ToggleButton, ToggleButtonGroup } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { trpc } from '../../api/client.ts';
import type { Input, Output } from '../../api/types.ts';
import { Dot } from '../../ui/chips.tsx';
import { capitalised, daysAgo, formatDate } from '../../ui/format.ts';
import { Card, Row } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { colour, tone } from '../../ui/theme/colours.ts';
import { AXIS, GRID, MARGIN, TOOLTIP } from './chart-style.ts';

const SPANS = [7, 14, 30, 90];

/** A day before the first scan has no figures, which is not the same as none. */
function everyDay(history: Output<'stats', 'byRatingHistory'>, span: number): object[] {
  return Array.from({ length: span }, (_, index) => {
    const date = new Date(Date.now() - days(span - 1 - index)).toISOString().slice(0, 10);
    return { day: formatDate(date).replace(/,.*/, ''), ...history.find((entry) => entry.date === date)?.counts };
  });
}

/** The card of open issues by severity, day by day. */
export function SeverityTrend({ filter }: { filter?: Input<'stats', 'byRatingHistory'> }): ReactNode {
  const [span, setSpan] = useState(14);
  const [shown, setShown] = useState<Rating[]>(['critical', 'high', 'medium']);
  const query = useQuery(
    trpc.stats.byRatingHistory.queryOptions(
      { ...filter, start: daysAgo(span) },
      { placeholderData: keepPreviousData, refetchInterval: minutes(5) },
    ),
  );
  const toggle = (rating: Rating): void =>
    setShown(RATINGS.filter((other) => shown.includes(other) !== (other === rating)));

  return (
    <Card
      title="Open issues over time"
      actions={
        <ToggleButtonGroup
          aria-label="Days in the chart"
          value={span}
          onChange={(_, chosen: number | null) => setSpan(chosen ?? span)}
        >
          {SPANS.map((count) => (
            <ToggleButton key={count} value={count}>
              {count}d
            </ToggleButton>
          ))}
        </ToggleButtonGroup>
      }
    >
      <Loaded query={query}>
        {(history) => (
          <LineChart
            responsive
            title="Open issues by severity and day"
            width="100%"
            height={170}
            data={everyDay(history, span)}
            margin={{ ...MARGIN, right: 20 }}
          >
            <CartesianGrid {...GRID} />
            <XAxis dataKey="day" minTickGap={32} {...AXIS} />
            <YAxis width="auto" allowDecimals={false} {...AXIS} />
            <Tooltip {...TOOLTIP} itemSorter={() => 0} cursor={{ stroke: colour.strongBorder }} />
            {shown.map((rating) => (
              <Line
                key={rating}
                name={capitalised(rating)}
                dataKey={rating}
                stroke={tone(rating).chart}
                strokeWidth={2}
                dot={history.length < 3 && { r: 3, fill: tone(rating).chart }}
                isAnimationActive={false}
              />
            ))}
          </LineChart>
        )}
      </Loaded>
      <Row sx={{ justifyContent: 'center', gap: 0, mb: -1 }}>
        {RATINGS.map((rating) => (
          <Button
            key={rating}
            size="small"
            variant="text"
            aria-pressed={shown.includes(rating)}
            onClick={() => toggle(rating)}
            sx={{
              gap: 0.75,
              fontWeight: 400,
              color: 'text.secondary',
              '&[aria-pressed=false]': { textDecoration: 'line-through' },
            }}
          >
            <Dot tone={rating} />
            {capitalised(rating)}
          </Button>
        ))}
      </Row>
    </Card>
  );
}
