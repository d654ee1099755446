import { Button } from '@mui/material';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { useInstance } from '../../api/instance.ts';
import { useCan } from '../../api/session.ts';
import { NOT_ON_PHONE } from '../../ui/theme/phone.ts';
import { ContactModal } from './contact-modal.tsx';

const QUIET = {
  variant: 'text',
  color: 'inherit',
  sx: { flexShrink: 0, color: 'text.secondary', fontWeight: 400, ...NOT_ON_PHONE },
} as const;

export default function HeaderLinks(): ReactNode {
  const { productUpdates, knowledgeBase } = useInstance()?.links ?? {};
  const mayWrite = useCan()('add', 'Account');
  const [search, setSearch] = useSearchParams();
  const others = [...search].filter(([name]) => name !== 'modal');
  return (
    <>
      {Object.entries({ 'Product updates': productUpdates, 'Knowledge base': knowledgeBase }).map(
        ([label, url]) =>
          url && (
            <Button key={label} href={url} target="_blank" rel="noreferrer" {...QUIET}>
              {label}
            </Button>
          ),
      )}
      {mayWrite && (
        <Button {...QUIET} onClick={() => setSearch([...others, ['modal', 'contactus']], { replace: true })}>
          Contact Us
        </Button>
      )}
      {mayWrite && search.get('modal') === 'contactus' && (
        <ContactModal onClose={() => setSearch(others, { replace: true })} />
      )}
    </>
  );
}
