import type { GradeCause } from '@foreshore/shared/schemas/grade';
import { plural } from '@foreshore/shared/text';
import { Box, Link, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { STATISTICS, trpc } from '../../../api/client.ts';
import { Card, Row } from '../../../ui/layout.tsx';
import { Link as RouterLink } from '../../../ui/link.tsx';
import { Failure } from '../../../ui/states.tsx';
import { GradeLetter } from '../../../widgets/grade-letter.tsx';
import { openIssues } from '../../../widgets/issue-links.ts';

const LISTS: Record<GradeCause, string> = {
  exploited: openIssues({ isKev: true }),
  critical: openIssues({}, { rating: 'critical' }),
  high: openIssues({}, { rating: 'high' }),
  unconfirmed: openIssues({}, { confidence: 'possible' }),
  medium: openIssues({}, { rating: 'medium' }),
  unchecked: '/scans/coverage',
  stale: '/scans',
};

/** The grade is of all the issues, whatever the dashboard's filter says. */
export default function Grade(): ReactNode {
  const query = useQuery(trpc.stats.grade.queryOptions({}, STATISTICS));
  if (query.error && !query.data) return <Failure query={query} />;
  if (!query.data) return <Card sx={{ height: 90 }}>{null}</Card>;
  const { grade, summary, limits, accepted } = query.data;
  return (
    <Card>
      <Row sx={{ gap: 2, alignItems: 'start' }}>
        <GradeLetter grade={grade} size={56} title="From A to F. The worst thing that is open or unchecked sets it." />
        <Box sx={{ minWidth: 0 }}>
          <Typography variant="h3" component="h2" sx={{ mt: 0.25, mb: 1 }}>
            {summary}
          </Typography>
          <Row sx={{ flexWrap: 'wrap', gap: '4px 16px', fontSize: 12.5, color: 'text.secondary' }}>
            {limits.map((limit) => (
              <Row key={limit.cause} sx={{ gap: 0.75 }}>
                <GradeLetter grade={limit.grade} size={18} title={`Allows ${limit.grade} at best`} />
                <Link component={RouterLink} to={LISTS[limit.cause]} color="inherit">
                  {limit.text}
                </Link>
              </Row>
            ))}
            {accepted > 0 && <span>{plural(accepted, 'accepted risk')} not counted</span>}
          </Row>
        </Box>
      </Row>
    </Card>
  );
}
