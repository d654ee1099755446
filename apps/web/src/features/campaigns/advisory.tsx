import { readableOn } from '@foreshore/shared/contrast';
import type { Brand } from '@foreshore/shared/schemas/branding';
import type { Advisory } from '@foreshore/shared/schemas/campaigns';
import { Box, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { Muted } from '../../ui/text.tsx';
import { HAIRLINE } from '../../ui/theme/colours.ts';

/** A mail as its reader gets it. */
export function AdvisoryText({ advisory, brand }: { advisory: Advisory; brand?: Brand }): ReactNode {
  const band = brand?.color ? `3px solid ${readableOn('#ffffff', brand.color)}` : undefined;
  return (
    <Stack spacing={1.5} sx={{ p: 2, border: HAIRLINE, borderTop: band, borderRadius: 1, overflowWrap: 'anywhere' }}>
      {brand && (
        <Typography sx={{ fontSize: 16, fontWeight: 700 }}>
          {brand.logo ? <img src={brand.logo} alt={brand.name} height={28} /> : brand.name}
        </Typography>
      )}
      {advisory.sections.map(({ heading, text, items }, index) => (
        <div key={index}>
          {heading && <Typography variant="h3">{heading}</Typography>}
          <Typography sx={{ whiteSpace: 'pre-line', mb: items.length > 0 ? 1 : 0 }}>{text}</Typography>
          {items.map((item, place) => (
            <Box key={place} sx={{ py: 0.75, borderTop: HAIRLINE }}>
              <div>{item.text}</div>
              <Muted>{item.detail}</Muted>
            </Box>
          ))}
        </div>
      ))}
    </Stack>
  );
}
