import { CVE_FEED } from '@foreshore/shared/schemas/feeds';
import { ratingOf, RATINGS } from '@foreshore/shared/severity';
import { LinearProgress } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Flame } from 'lucide-react';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { useFeeds } from '../../../api/feeds.ts';
import type { DashboardView } from '../../../app/feature.ts';
import { Dot } from '../../../ui/chips.tsx';
import { capitalised, daysAgo, formatCount } from '../../../ui/format.ts';
import { Muted } from '../../../ui/text.tsx';
import { tone } from '../../../ui/theme/colours.ts';
import { Figure, Figures, STATISTICS } from '../figures.tsx';
import { openIssues } from '../links.ts';

function weekOverWeek(now: number | undefined, before: number | undefined): ReactNode {
  if (now === undefined) return null;
  if (before === undefined) return 'open';
  if (now === before) return 'same as last week';
  return (
    <>
      <span style={{ fontWeight: 550, color: tone(now > before ? 'bad' : 'good').text }}>
        {now > before ? '+' : '−'}
        {formatCount(Math.abs(now - before))}
      </span>
      on last week
    </>
  );
}

export default function Findings({ isKevOnly }: DashboardView): ReactNode {
  const filter = { isKev: isKevOnly || undefined };
  const weekAgo = { ...filter, start: daysAgo(7), end: daysAgo(7) };
  const score = useQuery(trpc.stats.totalScore.queryOptions(filter, STATISTICS)).data?.score;
  const counts = useQuery(trpc.stats.byRating.queryOptions(filter, STATISTICS)).data?.counts;
  const kev = useQuery(trpc.stats.issues.queryOptions(filter, STATISTICS)).data?.kev;
  const countsBefore = useQuery(trpc.stats.byRatingHistory.queryOptions(weekAgo, STATISTICS)).data?.[0]?.counts;
  const kevBefore = useQuery(trpc.stats.issuesHistory.queryOptions(weekAgo, STATISTICS)).data?.[0]?.kev;

  const feeds = useFeeds().data?.data;
  const isKevUnknown =
    kev === 0 && feeds?.some(({ name, updatedAt }) => (name === CVE_FEED || name === 'kev') && !updatedAt);

  return (
    <Figures label="Findings">
      <Figure
        label={
          <>
            <Flame color={tone('kev').chart} />
            Known exploited
          </>
        }
        value={isKevUnknown ? undefined : kev && formatCount(kev)}
        note={isKevUnknown ? 'no CVE data yet' : weekOverWeek(kev, kevBefore)}
        to={openIssues(true)}
      />
      {RATINGS.map((rating) => (
        <Figure
          key={rating}
          label={
            <>
              <Dot tone={rating} />
              {capitalised(rating)}
            </>
          }
          value={counts && formatCount(counts[rating])}
          note={weekOverWeek(counts?.[rating], countsBefore?.[rating])}
          to={openIssues(isKevOnly, { rating })}
        />
      ))}
      <Figure
        label={
          <span title="The average score of the open issues. Fixing a low one raises it." style={{ zIndex: 1 }}>
            Total score
          </span>
        }
        value={
          typeof score === 'number' ? (
            <>
              {score.toFixed(1)} <Muted sx={{ fontSize: 13, fontWeight: 400, letterSpacing: 0 }}>of 10</Muted>
            </>
          ) : undefined
        }
        note={
          typeof score === 'number' && (
            <LinearProgress
              aria-label="Total score"
              variant="determinate"
              value={score * 10}
              sx={{ flex: 1, pointerEvents: 'none', '& span': { bgcolor: tone(ratingOf(score)).chart } }}
            />
          )
        }
        to={openIssues(isKevOnly)}
      />
    </Figures>
  );
}
