import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import type { DashboardView } from '../../../app/feature.ts';
import { Card } from '../../../ui/layout.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { SeverityPie } from '../../../widgets/charts/severity-pie.tsx';
import { NothingYet } from '../../../widgets/nothing-yet.tsx';
import { STATISTICS } from '../figures.tsx';
import { openIssues } from '../links.ts';

export default function BySeverity({ isKevOnly }: DashboardView): ReactNode {
  const query = useQuery(trpc.stats.byRating.queryOptions({ isKev: isKevOnly || undefined }, STATISTICS));
  return (
    <Card title="By severity">
      <Loaded query={query}>
        {({ total, counts }) =>
          total === 0 ? (
            <NothingYet title="No open issues" />
          ) : (
            <SeverityPie counts={counts} linkTo={(rating) => openIssues(isKevOnly, { rating })} />
          )
        }
      </Loaded>
    </Card>
  );
}
