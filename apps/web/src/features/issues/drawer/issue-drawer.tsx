import { someNames } from '@foreshore/shared/hostnames';
import { seconds } from '@foreshore/shared/time';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import { Lazy, useSlot } from '../../../app/slots.tsx';
import { Badge, KevChip, SeverityChip } from '../../../ui/chips.tsx';
import { DrawerLoader, DrawerPage } from '../../../ui/drawer/index.ts';
import { Row } from '../../../ui/layout.tsx';
import { Mono } from '../../../ui/text.tsx';
import { AssetLink } from '../../../widgets/asset-name.tsx';
import { StatusBadge, UnreachableBadge } from '../issue-badges.tsx';
import { IssueTable } from '../issue-table.tsx';
import { MarkAs } from '../mark-as.tsx';
import { CapturedRequests } from './captured-requests.tsx';
import { History } from './history.tsx';
import { IssueOverview } from './issue-overview.tsx';
import { RetestButton } from './retest.tsx';

export default function IssueDrawer({ id }: { id: string }): ReactNode {
  const can = useCan();
  const actions = useSlot('issueActions');
  const query = useQuery(
    trpc.issues.get.queryOptions(
      { id },
      { refetchInterval: ({ state }) => state.data?.retest?.state === 'running' && seconds(0.5) },
    ),
  );
  return (
    <DrawerLoader kind="Issue" query={query}>
      {(issue) => (
        <DrawerPage
          kind={issue.type === 'other' ? 'Misconfiguration' : 'Issue'}
          title={issue.name}
          link={`/issues/vulnerabilities/${id}`}
          actions={
            <>
              {actions.map(({ label, load }) => (
                <Lazy key={label} load={load} props={{ issueId: id }} />
              ))}
              {can('update', 'Issue') && <RetestButton issue={issue} />}
              {can('update', 'Issue') && <MarkAs selection={{ ids: [id] }} count={1} />}
            </>
          }
          summary={
            <Row sx={{ flexWrap: 'wrap' }}>
              <SeverityChip {...issue.severity} />
              {issue.kev && <KevChip />}
              <StatusBadge issue={issue} />
              {issue.isUnreachable && <UnreachableBadge />}
              {issue.isNew && issue.status.id === 'open' && <Badge tone="accent">New</Badge>}
              {issue.asset.type !== 'domain' && issue.hostnames.length > 0 && <Mono>{someNames(issue.hostnames)}</Mono>}
              <AssetLink asset={issue.asset} />
            </Row>
          }
          tabs={[
            { label: 'Overview', content: <IssueOverview issue={issue} /> },
            issue.requests.length > 0 && { label: 'Network', content: <CapturedRequests requests={issue.requests} /> },
            {
              label: 'Affected Assets',
              content: (
                <IssueTable
                  isInDrawer
                  isOneKind
                  label="Affected assets"
                  scope={{ alertId: [issue.alertId], status: ['open', 'accepted'] }}
                />
              ),
            },
            { label: 'History', content: <History id={id} /> },
          ]}
        />
      )}
    </DrawerLoader>
  );
}
