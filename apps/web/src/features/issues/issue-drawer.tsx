import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { useCan } from '../../api/session.ts';
import { Lazy, useSlot } from '../../app/slots.tsx';
import { KevChip, SeverityChip } from '../../ui/chips.tsx';
import { DrawerLoader, DrawerPage } from '../../ui/drawer/index.ts';
import { Row } from '../../ui/layout.tsx';
import { AssetLink } from '../../widgets/asset-name.tsx';
import { CapturedRequests } from './captured-requests.tsx';
import { StatusBadge } from './issue-badges.tsx';
import { IssueOverview } from './issue-overview.tsx';
import { IssueTable } from './issue-table.tsx';
import { MarkAs } from './mark-as.tsx';

export default function IssueDrawer({ id }: { id: string }): ReactNode {
  const can = useCan();
  const actions = useSlot('issueActions');
  return (
    <DrawerLoader kind="Issue" query={useQuery(trpc.issues.get.queryOptions({ id }))}>
      {(issue) => (
        <DrawerPage
          kind="Issue"
          title={issue.name}
          link={`/issues/vulnerabilities/${id}`}
          actions={
            <>
              {actions.map(({ label, load }) => (
                <Lazy key={label} load={load} props={{ issueId: id }} />
              ))}
              {can('update', 'Issue') && <MarkAs ids={[id]} />}
            </>
          }
          summary={
            <Row>
              <SeverityChip {...issue.severity} />
              {issue.kev && <KevChip />}
              <StatusBadge issue={issue} />
              <AssetLink asset={issue.asset} />
            </Row>
          }
          tabs={[
            { label: 'Overview', content: <IssueOverview issue={issue} /> },
            issue.requests.length > 0 && { label: 'Network', content: <CapturedRequests requests={issue.requests} /> },
            {
              label: 'Affected Assets',
              content: (
                <IssueTable isInDrawer label="Affected assets" scope={{ nameExact: issue.name, status: ['open'] }} />
              ),
            },
          ]}
        />
      )}
    </DrawerLoader>
  );
}
