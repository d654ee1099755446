import { GRADE_TONES } from '@foreshore/shared/grade';
import type { GradeLetter as Letter } from '@foreshore/shared/schemas/grade';
import { Box } from '@mui/material';
import type { ReactNode } from 'react';
import { tone } from '../ui/theme/colours.ts';

interface Props {
  grade: Letter | null;
  size?: number;
  title?: string;
}

export function GradeLetter({ grade, size = 22, title }: Props): ReactNode {
  const { text, fill } = tone(grade ? GRADE_TONES[grade] : 'neutral');
  const shape = { width: size, height: size, borderRadius: `${Math.round(size / 6)}px`, fontSize: size * 0.58 };
  return (
    <Box
      component="span"
      // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- it is a letter in a box, and needs a name
      role="img"
      aria-label={grade ? `Grade ${grade}` : 'No grade'}
      title={title}
      sx={{
        ...shape,
        display: 'inline-grid',
        placeItems: 'center',
        flexShrink: 0,
        fontWeight: 650,
        color: text,
        bgcolor: fill,
      }}
    >
      {grade ?? '–'}
    </Box>
  );
}
