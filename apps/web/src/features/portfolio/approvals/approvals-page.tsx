import { hostLabel } from '@foreshore/shared/hostnames';
import { ISSUE_STATUSES } from '@foreshore/shared/schemas/issues';
import { plural } from '@foreshore/shared/text';
import { Button } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { Stamp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { useSession } from '../../../api/session.ts';
import type { Output } from '../../../api/types.ts';
import { ActionMenu } from '../../../ui/action-menu.tsx';
import { SeverityChip } from '../../../ui/chips.tsx';
import { formatCount, formatDate } from '../../../ui/format.ts';
import { Card } from '../../../ui/layout.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../../ui/table/index.ts';
import { RelativeTime } from '../../../ui/text.tsx';
import { conditionsOf, effectOf } from '../../issues/rules/rules-page.tsx';
import { PortfolioPage, TenantLink } from '../portfolio-page.tsx';
import { type Answer, AnswerModal } from './answer-modal.tsx';

type Risk = Output<'approvals', 'risks'>['data'][number];
type RuleRequest = Output<'approvals', 'rules'>['data'][number];

const titled = (text: string | null): ReactNode => text && <span title={text}>{text}</span>;
const until = (end: string | null): string => (end ? ` until ${formatDate(end)}` : '');
const wishOf = ({ status, acceptedUntil }: Risk): string => `${ISSUE_STATUSES[status]}${until(acceptedUntil)}`;
const placeOf = ({ issue }: Risk): string => `${issue.name} on ${hostLabel(issue.asset, issue.hostnames)}`;

const RISK_COLUMNS: Column<Risk>[] = [
  { header: 'Customer', width: 140, cell: ({ tenant }) => titled(tenant.name) },
  { header: 'Severity', width: 110, cell: ({ issue }) => <SeverityChip {...issue.severity} /> },
  {
    header: 'Issue',
    cell: (risk) => (
      <TenantLink tenantId={risk.tenant.id} path={`/issues/all/${risk.issue.id}`}>
        {titled(placeOf(risk))}
      </TenantLink>
    ),
  },
  { header: 'Asks for', width: 150, cell: (risk) => titled(wishOf(risk)) },
  { header: 'Their note', width: 170, cell: ({ note }) => titled(note) },
  { header: 'Asked by', width: 170, isOptional: true, cell: ({ requestedBy }) => requestedBy?.email },
  { header: 'Asked', width: 116, cell: ({ createdAt }) => <RelativeTime value={createdAt} /> },
];

const RULE_COLUMNS: Column<RuleRequest>[] = [
  { header: 'Customer', width: 140, cell: ({ tenant }) => titled(tenant.name) },
  {
    header: 'Applies to',
    cell: ({ tenant, rule }) => (
      <TenantLink tenantId={tenant.id} path="/issues/rules">
        {titled(conditionsOf(rule))}
      </TenantLink>
    ),
  },
  { header: 'Then', width: 170, cell: ({ rule }) => titled(`${effectOf(rule)}${until(rule.expiresAt)}`) },
  { header: 'Reason', width: 200, cell: ({ rule }) => titled(rule.reason) },
  { header: 'Issues', width: 72, align: 'right', cell: ({ rule }) => formatCount(rule.withheldCount) },
];

const riskSummary = (risk: Risk): string =>
  `${risk.requestedBy?.email ?? risk.tenant.name} asks for: ${wishOf(risk)}. ${placeOf(risk)}. ${risk.note ?? ''}`;

const ruleSummary = ({ rule }: RuleRequest): string =>
  `${effectOf(rule)}${until(rule.expiresAt)}: ${conditionsOf(rule)}. ${plural(rule.withheldCount, 'issue')} now, and any that match later. ${rule.reason}`;

export default function ApprovalsPage(): ReactNode {
  const paging = usePaging();
  const [answer, setAnswer] = useState<Answer>();
  const rules = useQuery(trpc.approvals.rules.queryOptions({ size: 1000 }, LIST)).data?.data ?? [];
  const { tenants, isDemo } = useSession();
  const answerable = isDemo ? [] : tenants.filter(({ isStaff, role }) => isStaff && role !== 'viewer');

  const menuFor = ({ id, tenant }: Risk | RuleRequest, summary: string): ReactNode =>
    answerable.some((one) => one.id === tenant.id) && (
      <ActionMenu
        icon
        label="Answer"
        actions={[
          { label: 'Approve', onClick: () => setAnswer({ ids: [id], isApproved: true, summary }) },
          { label: 'Decline', onClick: () => setAnswer({ ids: [id], isApproved: false, summary }) },
        ]}
      />
    );

  return (
    <PortfolioPage>
      {rules.length > 0 && (
        <Card
          isFlush
          title="Standing rules"
          description="Until you approve one, it covers only the ratings that need no approval."
        >
          <DataTable
            isBare
            label="Rules that wait for approval"
            columns={RULE_COLUMNS}
            rows={rules}
            rowActions={(request) => menuFor(request, ruleSummary(request))}
          />
        </Card>
      )}
      <DataTable
        selectsIdsOnly
        label="Risks that wait for approval"
        columns={RISK_COLUMNS}
        query={useQuery(trpc.approvals.risks.queryOptions(paging, LIST))}
        paging={paging}
        rowActions={(risk) => menuFor(risk, riskSummary(risk))}
        bulkActions={
          answerable.length > 0 &&
          (({ ids, clear }) => (
            <>
              <Button size="small" onClick={() => setAnswer({ ids, isApproved: true, onDone: clear })}>
                Approve
              </Button>
              <Button size="small" onClick={() => setAnswer({ ids, isApproved: false, onDone: clear })}>
                Decline
              </Button>
            </>
          ))
        }
        empty={
          <EmptyState icon={Stamp} title="No risk is waiting for approval">
            A tier can have severe risks wait here when a customer accepts them, or calls them false or fixed.
          </EmptyState>
        }
      />
      {answer && <AnswerModal {...answer} onClose={() => setAnswer(undefined)} />}
    </PortfolioPage>
  );
}
