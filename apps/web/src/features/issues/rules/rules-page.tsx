import { RULE_ACTIONS } from '@foreshore/shared/schemas/rules';
import { plural } from '@foreshore/shared/text';
import { Button, Link } from '@mui/material';
import { useMutation, useQuery } from '@tanstack/react-query';
import { ListChecks, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../../api/client.ts';
import { useCan } from '../../../api/session.ts';
import { ActionMenu } from '../../../ui/action-menu.tsx';
import { Badge } from '../../../ui/chips.tsx';
import { confirm } from '../../../ui/confirm.tsx';
import { formatCount, formatDate } from '../../../ui/format.ts';
import { Row } from '../../../ui/layout.tsx';
import { Link as RouterLink } from '../../../ui/link.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { type Column, DataTable, usePaging } from '../../../ui/table/index.ts';
import { Muted, Truncated, Unknown } from '../../../ui/text.tsx';
import { LockNotice, useLock } from '../../../widgets/locks.tsx';
import { IssuesPage } from '../issues-page.tsx';
import { listLink } from '../lists.ts';
import { type Rule, RuleModal } from './rule-modal.tsx';

const titled = (text: string): ReactNode => <span title={text}>{text}</span>;

export const conditionsOf = ({ alertId, name, assetId, asset, tag }: Rule): string =>
  [
    name ?? alertId ?? 'Any issue',
    assetId && `under ${asset?.value ?? 'a removed asset'}`,
    tag && `on assets tagged ${tag}`,
  ]
    .filter(Boolean)
    .join(', ');

export const effectOf = ({ action, score }: Rule): string =>
  score === null ? RULE_ACTIONS[action] : `Set the score to ${score.toFixed(1)}`;

function Conditions({ rule }: { rule: Rule }): ReactNode {
  const { withheldCount, isDeclined } = rule;
  return (
    <Row>
      <Truncated title={conditionsOf(rule)}>{conditionsOf(rule)}</Truncated>
      {withheldCount > 0 && (
        <Badge
          tone="warning"
          hint={`It leaves ${plural(withheldCount, 'severe issue')} open without the provider's approval`}
        >
          {isDeclined ? 'Declined' : 'Awaits approval'}
        </Badge>
      )}
    </Row>
  );
}

function Expiry({ rule: { isExpired, expiresAt } }: { rule: Rule }): ReactNode {
  if (isExpired) return <Badge>Expired</Badge>;
  return expiresAt ? formatDate(expiresAt) : <Muted>Never</Muted>;
}

const COLUMNS: Column<Rule>[] = [
  { header: 'Applies to', cell: (rule) => <Conditions rule={rule} /> },
  {
    header: 'Then',
    width: 170,
    cell: effectOf,
  },
  {
    header: 'Reason',
    width: 220,
    cell: ({ reason }) => (reason === null ? <Muted>Set by your provider</Muted> : titled(reason)),
  },
  {
    header: 'Issues',
    width: 72,
    align: 'right',
    cell: ({ id, issuesCount }) => (
      <Link component={RouterLink} to={listLink('all', '', { ruleID: id })}>
        {formatCount(issuesCount)}
      </Link>
    ),
  },
  { header: 'Expires', width: 116, cell: (rule) => <Expiry rule={rule} /> },
  {
    header: 'Added by',
    width: 170,
    cell: ({ createdBy, isFromTier }) =>
      isFromTier ? <Badge>The provider's tier</Badge> : (createdBy?.email ?? <Unknown />),
  },
];

export default function RulesPage(): ReactNode {
  const isLocked = useLock('rules');
  const isScoreLocked = useLock('dueDates');
  const mayEdit = useCan()('update', 'Issue') && !isLocked;
  const isChangeable = ({ isFromTier, action }: Rule): boolean =>
    !isFromTier && !(isScoreLocked && action === 'rerate');
  const paging = usePaging();
  const [edited, setEdited] = useState<Partial<Rule>>();
  const remove = useMutation(
    trpc.rules.remove.mutationOptions({
      meta: { success: 'The rule has been removed', failure: 'Failed to remove the rule' },
    }),
  );

  async function confirmRemoval({ id, issuesCount }: Rule): Promise<void> {
    const body = `What it did to ${plural(issuesCount, 'issue')} is undone.`;
    if (await confirm({ title: 'Remove this rule?', body, action: 'Remove rule', isDangerous: true }))
      remove.mutate({ id });
  }

  const add = mayEdit && (
    <Button variant="contained" startIcon={<Plus />} onClick={() => setEdited({})}>
      New rule
    </Button>
  );
  const rowActions = (rule: Rule): ReactNode =>
    isChangeable(rule) && (
      <ActionMenu
        icon
        label="Rule actions"
        actions={[
          { label: 'Edit', onClick: () => setEdited(rule) },
          { label: 'Remove', isDangerous: true, onClick: () => confirmRemoval(rule) },
        ]}
      />
    );

  return (
    <IssuesPage actions={add}>
      <LockNotice lock="rules" />
      <DataTable
        label="Standing rules"
        columns={COLUMNS}
        query={useQuery(trpc.rules.list.queryOptions(paging, LIST))}
        paging={paging}
        onOpen={mayEdit ? (rule) => isChangeable(rule) && setEdited(rule) : undefined}
        rowActions={mayEdit ? rowActions : undefined}
        empty={
          <EmptyState icon={ListChecks} title="No standing rules">
            A rule accepts, suppresses or re-rates issues by check, CVE, tag or subtree, including those found later.
          </EmptyState>
        }
      />
      {edited && <RuleModal rule={edited} onClose={() => setEdited(undefined)} />}
    </IssuesPage>
  );
}
