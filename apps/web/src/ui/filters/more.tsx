import { Box, Button } from '@mui/material';
import { ListFilter } from 'lucide-react';
import { type ReactNode, useState } from 'react';

/** Filters that are seldom needed. Until asked for, only those in force show. */
export function MoreFilters({ children }: { children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Box sx={{ display: 'contents', '& > [data-active=false]': { display: isOpen ? undefined : 'none' } }}>
        {children}
      </Box>
      <Button
        size="small"
        variant="text"
        startIcon={<ListFilter />}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        sx={{ color: 'text.secondary', fontWeight: 400 }}
      >
        {isOpen ? 'Fewer' : 'More filters'}
      </Button>
    </>
  );
}
