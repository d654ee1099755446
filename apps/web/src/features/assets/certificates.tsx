import { type SslCertificate, type SslStatus, sslStatusOf } from '@foreshore/shared/schemas/tls';
import type { ReactNode } from 'react';
import type { Asset } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { capitalised } from '../../ui/format.ts';
import { Unknown } from '../../ui/text.tsx';
import type { ToneName } from '../../ui/theme/colours.ts';

const TONES: Record<SslStatus, ToneName> = {
  VALID: 'neutral',
  EXPIRES: 'warning',
  'NOT VALID YET': 'bad',
  EXPIRED: 'bad',
  REVOKED: 'bad',
};

const currentStatus = (certificate: SslCertificate): SslStatus => sslStatusOf(certificate, new Date());

export const statusLabel = (status: string): string => capitalised(status.toLowerCase());

export const commonName = (distinguishedName: string): string =>
  /(?:^|,\s*)CN=([^,]+)/.exec(distinguishedName)?.[1] ?? distinguishedName;

export function CertificateStatus({ asset }: { asset: Asset }): ReactNode {
  const certificate = asset.metadata?.sslCertificate;
  if (!certificate) return <Unknown />;
  const status = currentStatus(certificate);
  return <Badge tone={TONES[status]}>{statusLabel(status)}</Badge>;
}
