import { Box, Typography } from '@mui/material';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { colour, HAIRLINE, tone } from '../../ui/theme/colours.ts';

interface Props {
  number: number;
  /** The number of the step that the user is at. */
  current: number;
  title: ReactNode;
  description: string;
  children: ReactNode;
}

export function Step({ number, current, title, description, children }: Props): ReactNode {
  const isDone = number < current;
  const isCurrent = number === current;
  const { text, fill } = tone(isDone ? 'good' : 'neutral');
  const marker = isCurrent ? { color: colour.onAccent, bgcolor: colour.accent } : { color: text, bgcolor: fill };
  return (
    <Box
      component="li"
      aria-current={isCurrent && 'step'}
      sx={{ display: 'flex', gap: 2, p: 2.5, '&:not(:first-of-type)': { borderTop: HAIRLINE } }}
    >
      <Box
        sx={{
          ...marker,
          display: 'grid',
          placeItems: 'center',
          flexShrink: 0,
          width: 24,
          height: 24,
          borderRadius: '50%',
          fontSize: 12,
          fontWeight: 600,
        }}
      >
        {isDone ? <Check aria-label="Done" /> : number}
      </Box>
      <Box sx={{ flex: 1, minWidth: 0 }}>
        <Typography variant="h3" component="h2" sx={{ lineHeight: '24px' }}>
          {title}
        </Typography>
        {!isDone && <Typography color="textSecondary">{description}</Typography>}
        {isCurrent && <Box sx={{ mt: 2 }}>{children}</Box>}
      </Box>
    </Box>
  );
}
