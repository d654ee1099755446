import { Box, FormHelperText, Typography } from '@mui/material';
import type { ReactNode } from 'react';

export interface FieldProps {
  name: string;
  label: string;
  hint?: ReactNode;
}

interface FrameProps extends Omit<FieldProps, 'name'> {
  id: string;
  problem?: string;
  children: ReactNode;
}

/** The label above a control, and its hint or error below. */
export function Field({ id, label, hint, problem, children }: FrameProps): ReactNode {
  return (
    <Box sx={{ flex: 1, minWidth: 0 }}>
      <Typography
        component="label"
        id={`${id}-label`}
        htmlFor={id}
        variant="body2"
        sx={{ display: 'block', fontWeight: 500, mb: 0.5 }}
      >
        {label}
      </Typography>
      {children}
      {(problem ?? hint) && (
        <FormHelperText id={`${id}-hint`} error={Boolean(problem)}>
          {problem ?? hint}
        </FormHelperText>
      )}
    </Box>
  );
}
