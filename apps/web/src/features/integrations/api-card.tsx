import { Link } from '@mui/material';
import type { ReactNode } from 'react';
import { Link as RouterLink } from 'react-router';
import { AccountKeyCard } from '../../widgets/account-key.tsx';

export default function ApiCard(): ReactNode {
  return (
    <AccountKeyCard title="API">
      <Link component={RouterLink} to="/account/api-keys">
        Named keys
      </Link>
    </AccountKeyCard>
  );
}
