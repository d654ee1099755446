import { Button, Chip } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { useCan } from '../../api/session.ts';
import { Row } from '../../ui/layout.tsx';
import { Muted } from '../../ui/text.tsx';
import { useViewParams } from '../../ui/view-params.tsx';
import { QueryInput } from '../../widgets/query-input.tsx';
import { QueryModal } from './saved/query-modal.tsx';

const EXAMPLES = {
  'Logins outside a CDN': 'login:true AND NOT cdn:*',
  'New remote access': 'service:rdp,ssh,vnc,telnet first_seen:<7d',
  'Known to be exploited': 'kev:true',
  'Certificates about to expire': 'type:certificate cert_expires:0d..30d',
  'Software out of support': 'end_of_life:true',
};

/** Edits the parameter `query`, which changes on Enter. */
export function QueryBar({ isPortfolio }: { isPortfolio?: boolean }): ReactNode {
  const can = useCan();
  const [isSaving, setSaving] = useState(false);
  // Only a query for all customers reaches as far as the portfolio's search does.
  const maySave = isPortfolio ? can('update', 'Instance') && can('update', 'Asset') : can('add', 'SavedQuery');
  const params = useViewParams();
  const applied = params.text('query') ?? '';
  const [draft, setDraft] = useState({ text: applied, from: applied });
  if (draft.from !== applied) setDraft({ text: applied, from: applied });
  const apply = (query: string): void => params.set({ query: query.trim() });

  return (
    <>
      <Row sx={{ alignItems: 'start' }}>
        <QueryInput
          value={draft.text}
          onChange={(text) => setDraft({ text, from: applied })}
          onSubmit={apply}
          isPortfolio={isPortfolio}
        />
        <Button variant="contained" onClick={() => apply(draft.text)}>
          Run
        </Button>
        {maySave && (
          <Button disabled={!draft.text.trim()} onClick={() => setSaving(true)}>
            Save
          </Button>
        )}
      </Row>
      {isSaving && (
        <QueryModal
          draft={{ query: draft.text, sharing: isPortfolio ? 'all' : 'private' }}
          onClose={() => setSaving(false)}
        />
      )}
      {!applied && (
        <Row sx={{ flexWrap: 'wrap', gap: 0.75 }}>
          <Muted>Try</Muted>
          {Object.entries(EXAMPLES).map(([label, query]) => (
            <Chip key={label} label={label} title={query} onClick={() => apply(query)} />
          ))}
        </Row>
      )}
    </>
  );
}
