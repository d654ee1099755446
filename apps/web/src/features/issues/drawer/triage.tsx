import { Button, Link } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { useCan } from '../../../api/session.ts';
import { Badge } from '../../../ui/chips.tsx';
import { formatDate } from '../../../ui/format.ts';
import { KeyValues } from '../../../ui/key-values.tsx';
import { Row, Section } from '../../../ui/layout.tsx';
import { Link as RouterLink } from '../../../ui/link.tsx';
import { Muted } from '../../../ui/text.tsx';
import { useLock } from '../../../widgets/locks.tsx';
import { Assign } from '../assign.tsx';
import { RuleModal } from '../rules/rule-modal.tsx';
import type { IssueDetail } from './retest.tsx';

export function Triage({ issue }: { issue: IssueDetail }): ReactNode {
  const mayEdit = useCan()('update', 'Issue');
  const isLocked = useLock('rules');
  const [isMakingRule, setIsMakingRule] = useState(false);
  const { id, assignee, dueAt, rules } = issue;

  const actions = (
    <Button size="small" variant="text" onClick={() => setIsMakingRule(true)}>
      Make a rule
    </Button>
  );

  return (
    <Section title="Triage" actions={mayEdit && !isLocked && actions}>
      <KeyValues
        items={{
          Assignee: mayEdit ? (
            <Assign selection={{ ids: [id] }} current={assignee} />
          ) : (
            (assignee?.email ?? <Muted>Nobody</Muted>)
          ),
          Due: dueAt && issue.status.id === 'open' && (
            <Row>
              {formatDate(dueAt)} {issue.isOverdue && <Badge tone="bad">Overdue</Badge>}
            </Row>
          ),
          'Accepted until': issue.acceptedUntil && formatDate(issue.acceptedUntil),
          'Standing rule': rules.length > 0 && (
            <Link component={RouterLink} to="/issues/rules">
              {rules.map(({ reason }) => reason ?? 'Set by your provider').join('; ')}
            </Link>
          ),
        }}
      />
      {isMakingRule && (
        <RuleModal rule={{ alertId: issue.alertId, assetId: issue.asset.id }} onClose={() => setIsMakingRule(false)} />
      )}
    </Section>
  );
}
