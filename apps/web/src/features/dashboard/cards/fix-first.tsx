import { Box, ButtonBase } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { STATISTICS, trpc } from '../../../api/client.ts';
import type { Output } from '../../../api/types.ts';
import type { DashboardView } from '../../../app/feature.ts';
import { KevChip, SeverityChip } from '../../../ui/chips.tsx';
import { formatPercent } from '../../../ui/format.ts';
import { Card } from '../../../ui/layout.tsx';
import { Link } from '../../../ui/link.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Muted, Truncated } from '../../../ui/text.tsx';
import { colour, HAIRLINE } from '../../../ui/theme/colours.ts';
import { NOT_ON_PHONE, PHONE } from '../../../ui/theme/phone.ts';
import { withSearch } from '../../../ui/with-search.ts';
import { type IssueScope, openIssues } from '../../../widgets/issue-links.ts';
import { NothingFound } from '../../../widgets/nothing-found.tsx';
import { ViewAll } from '../../../widgets/view-all.tsx';

const ACTION = {
  display: 'flex',
  gap: 1.5,
  height: 50,
  px: 2,
  borderTop: HAIRLINE,
  outlineOffset: '-2px !important',
  '&:hover': { bgcolor: colour.subtle },
  [PHONE]: { height: 'auto', py: 1, gap: 1, '& [data-truncated]': { whiteSpace: 'normal' } },
};

function Action({
  action,
  scope,
}: {
  action: Output<'fixFirst', 'list'>['data'][number];
  scope: IssueScope;
}): ReactNode {
  return (
    <ButtonBase
      component={Link}
      to={openIssues(scope, { actionID: action.id })}
      title={action.reasons.join('\n')}
      sx={ACTION}
    >
      <Muted sx={{ width: 10 }}>{action.rank}</Muted>
      <Box sx={{ display: 'grid', flex: 1, minWidth: 0, lineHeight: 1.4 }}>
        <Truncated sx={{ fontWeight: 500 }}>{action.title}</Truncated>
        <Truncated sx={{ fontSize: 12, color: 'text.secondary' }}>{action.effect}</Truncated>
      </Box>
      {action.epss !== null && (
        <Muted sx={{ fontSize: 12, whiteSpace: 'nowrap', ...NOT_ON_PHONE }}>EPSS {formatPercent(action.epss)}</Muted>
      )}
      {action.kevCount > 0 && <KevChip />}
      <Box sx={{ width: 82, textAlign: 'right' }}>
        <SeverityChip {...action.severity} />
      </Box>
    </ButtonBase>
  );
}

export default function FixFirst({ scope }: DashboardView): ReactNode {
  const query = useQuery(trpc.fixFirst.list.queryOptions({ ...scope, size: 5 }, STATISTICS));
  return (
    <Card
      isFlush
      title="Fix first"
      actions={
        <ViewAll
          to={withSearch('/issues/fix-first', { kev: scope.isKev && 1 })}
          count={query.data?.pagination.totalItems}
        />
      }
    >
      <Loaded query={query}>
        {({ data }) =>
          data.length === 0 ? (
            <NothingFound title="Nothing to fix" />
          ) : (
            data.map((action) => <Action key={action.id} action={action} scope={scope} />)
          )
        }
      </Loaded>
    </Card>
  );
}
