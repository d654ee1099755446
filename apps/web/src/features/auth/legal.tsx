import { Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { useInstance } from '../../api/instance.ts';
import { ExternalLink } from '../../ui/text.tsx';

const NOTE = { variant: 'body2', color: 'textSecondary', sx: { mt: 1.5, textAlign: 'center' } } as const;

/** The operator's links under the sign-up form. One that is not set is left out. */
export function LegalLinks(): ReactNode {
  const { terms, privacy, msspTrial } = useInstance()?.links ?? {};
  return (
    <>
      {(terms ?? privacy) && (
        <Typography {...NOTE}>
          By signing up you accept the {terms && <ExternalLink href={terms}>Terms of Service</ExternalLink>}
          {terms && privacy && ' and the '}
          {privacy && <ExternalLink href={privacy}>Privacy Policy</ExternalLink>}.
        </Typography>
      )}
      {msspTrial && (
        <Typography {...NOTE}>
          A service provider? <ExternalLink href={msspTrial}>Start an MSSP trial</ExternalLink>
        </Typography>
      )}
    </>
  );
}
