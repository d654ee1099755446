import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import type { DashboardView } from '../../../app/feature.ts';
import { Card } from '../../../ui/layout.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { ScoreBars } from '../../../widgets/charts/score-bars.tsx';
import { NothingYet } from '../../../widgets/nothing-yet.tsx';
import { STATISTICS } from '../figures.tsx';
import { openIssues } from '../links.ts';

export default function ByScore({ isKevOnly }: DashboardView): ReactNode {
  const query = useQuery(trpc.stats.byScore.queryOptions({ isKev: isKevOnly || undefined }, STATISTICS));
  return (
    <Card title="By CVSS score">
      <Loaded query={query}>
        {({ total, bands }) =>
          total === 0 ? (
            <NothingYet title="No open issues" />
          ) : (
            <ScoreBars
              bands={bands}
              height={218}
              linkTo={({ severityGte, severityLte }) => openIssues(isKevOnly, { severityGte, severityLte })}
            />
          )
        }
      </Loaded>
    </Card>
  );
}
