import { Box } from '@mui/material';
import { Fragment, type ReactNode } from 'react';
import { PHONE } from './theme/phone.ts';

const isBlank = (value: ReactNode): boolean => value === null || value === undefined || value === false || value === '';

/** Labels and values in two columns. A blank value leaves its line out. */
export function KeyValues({
  items,
  labelWidth = 150,
}: {
  items: Record<string, ReactNode>;
  labelWidth?: number;
}): ReactNode {
  return (
    <Box
      component="dl"
      sx={{
        display: 'grid',
        gridTemplateColumns: `${labelWidth}px minmax(0, 1fr)`,
        gap: '7px 16px',
        m: 0,
        [PHONE]: { gridTemplateColumns: '96px minmax(0, 1fr)', columnGap: 1 },
      }}
    >
      {Object.entries(items)
        .filter(([, value]) => !isBlank(value))
        .map(([label, value]) => (
          <Fragment key={label}>
            <Box component="dt" sx={{ color: 'text.secondary' }}>
              {label}
            </Box>
            <Box component="dd" sx={{ m: 0, overflowWrap: 'anywhere' }}>
              {value}
            </Box>
          </Fragment>
        ))}
    </Box>
  );
}
