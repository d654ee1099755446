import { Button } from '@mui/material';
import { Search } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { Badge } from '../../ui/chips.tsx';
import { Spacer } from '../../ui/layout.tsx';
import { colour } from '../../ui/theme/colours.ts';
import { PHONE } from '../../ui/theme/phone.ts';

const SearchDialog = lazy(() => import('./search-dialog.tsx'));

export default function SearchButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    const openOnShortcut = (event: KeyboardEvent): void => {
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      setOpen(true);
    };
    addEventListener('keydown', openOnShortcut);
    return () => removeEventListener('keydown', openOnShortcut);
  }, []);

  return (
    <>
      <Button
        size="small"
        startIcon={<Search />}
        onClick={() => setOpen(true)}
        sx={{
          width: { lg: 220 },
          gap: 0.25,
          mr: 1,
          pr: 0.5,
          fontWeight: 400,
          color: colour.muted,
          borderColor: colour.border,
          [PHONE]: {
            minWidth: 0,
            m: 0,
            px: 0.75,
            gap: 0,
            border: 0,
            fontSize: 0,
            '& > *': { m: 0 },
            '& [data-badge]': { display: 'none' },
          },
        }}
      >
        Search
        <Spacer />
        <Badge>Ctrl K</Badge>
      </Button>
      <Suspense>{isOpen && <SearchDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
