import { Box, Link, Paper } from '@mui/material';
import type { ReactNode } from 'react';
import { Row } from '../../ui/layout.tsx';
import { Link as RouterLink } from '../../ui/link.tsx';
import { colour, HAIRLINE } from '../../ui/theme/colours.ts';

/** A strip of figures, each a link to its list. */
export function Figures({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Paper
      component="section"
      aria-label={label}
      variant="outlined"
      sx={{ display: 'flex', flexWrap: 'wrap', overflow: 'hidden' }}
    >
      {children}
    </Paper>
  );
}

interface Props {
  label: ReactNode;
  /** Undefined while it is not known. */
  value: ReactNode;
  note?: ReactNode;
  to: string;
  /** For a note that counts another list. */
  noteTo?: string;
}

const FIGURE = {
  position: 'relative',
  flex: '1 0 0',
  minWidth: 'max-content',
  px: 2,
  py: 1.5,
  '&:hover': { bgcolor: colour.subtle },
  // The lines of the first row and column lie outside the frame.
  mt: '-1px',
  ml: '-1px',
  borderTop: HAIRLINE,
  borderLeft: HAIRLINE,
} as const;

/** The link reaches over the whole figure, except for a link in the note. */
const WHOLE = {
  display: 'block',
  outline: 'none !important',
  '&::after': { content: '""', position: 'absolute', inset: 0 },
  '&:focus-visible::after': { outline: `2px solid ${colour.accent}`, outlineOffset: -2 },
} as const;

const NOTE = { position: 'relative', display: 'flex', alignItems: 'center', gap: 0.5 } as const;

export function Figure({ label, value, note, to, noteTo }: Props): ReactNode {
  return (
    <Box sx={FIGURE}>
      <Link component={RouterLink} to={to} color="inherit" underline="none" sx={WHOLE}>
        <Row sx={{ gap: 0.75, fontSize: 12.5, color: 'text.secondary', '& .lucide': { width: 14, height: 14 } }}>
          {label}
        </Row>
        <Box sx={{ fontSize: 24, fontWeight: 600, letterSpacing: '-0.02em', lineHeight: 1.4 }}>{value ?? '–'}</Box>
      </Link>
      <Row sx={{ gap: 0.5, height: 18, fontSize: 12, color: 'text.secondary' }}>
        {note && noteTo ? (
          <Link component={RouterLink} to={noteTo} color="inherit" sx={NOTE}>
            {note}
          </Link>
        ) : (
          note
        )}
      </Row>
    </Box>
  );
}
