import { type ReactNode, useState } from 'react';
import { Navigate } from 'react-router';
import { useSession } from '../../api/session.ts';
import { switchTenant } from '../../api/tenant.ts';
import { TwoFactorSetup } from '../../widgets/two-factor-setup.tsx';
import { AuthFrame } from './auth-frame.tsx';
import { AuthLink } from './parts.tsx';

export default function RequiredTwoFactor(): ReactNode {
  // Read once: the recovery codes must stay on show after the need is met.
  const [isNeeded] = useState(useSession().needsTwoFactorSetup);
  if (!isNeeded) return <Navigate replace to="/account" />;
  return (
    <AuthFrame
      width={440}
      title="Set up two-factor authentication"
      description="The operator requires it for your account."
      footer={<AuthLink to="/auth/logout">Log out</AuthLink>}
    >
      <TwoFactorSetup onDone={() => switchTenant(undefined)} />
    </AuthFrame>
  );
}
