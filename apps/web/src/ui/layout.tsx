import { Box, type CSSObject, Paper, styled, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { PHONE } from './theme/phone.ts';

/** Things side by side, centred on one line. On a phone they wrap, unless one is text that can be cut. */
export const Row = styled('div')({
  display: 'flex',
  alignItems: 'center',
  gap: 8,
  minWidth: 0,
  [PHONE]: { ':where(&:not(:has(> [data-truncated])))': { flexWrap: 'wrap' } },
});

/** Pushes what follows it in a `Row` to the right. */
export const Spacer = styled('span')({ flex: 1 });

interface CardProps {
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** For a table or a map that runs to the edges. */
  isFlush?: boolean;
  sx?: CSSObject;
  children: ReactNode;
}

export function Card({ title, description, actions, isFlush, sx, children }: CardProps): ReactNode {
  return (
    <Paper
      component="section"
      aria-label={title}
      variant="outlined"
      sx={{ display: 'flex', flexDirection: 'column', minWidth: 0, overflow: 'hidden', ...sx }}
    >
      {title && (
        <Row sx={{ px: 2, py: 1, minHeight: 44 }}>
          <Box sx={{ flex: 1, minWidth: 0, [PHONE]: { minWidth: 140 }, py: description ? 0.5 : 0 }}>
            <Typography variant="h3" component="h2">
              {title}
            </Typography>
            {description && (
              <Typography variant="body2" color="textSecondary">
                {description}
              </Typography>
            )}
          </Box>
          {actions}
        </Row>
      )}
      <Box sx={{ flex: 1, minHeight: 0, p: isFlush ? 0 : 2, pt: title || isFlush ? 0 : 2 }}>{children}</Box>
    </Paper>
  );
}

/** A titled part of a drawer page. */
export function Section({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title}>
      <Row sx={{ mb: 1, justifyContent: 'space-between' }}>
        <Typography variant="h3">{title}</Typography>
        {actions}
      </Row>
      {children}
    </section>
  );
}
