import type { CertificateDetails, RevocationStatus } from '@foreshore/shared/schemas/tls';
import type { ReactNode } from 'react';
import { Badge } from '../../ui/chips.tsx';
import { formatDateTime } from '../../ui/format.ts';
import { Muted } from '../../ui/text.tsx';
import { lines } from '../assets/drawer/lines.tsx';

export const REVOCATION: Record<RevocationStatus, ReactNode> = {
  good: 'Not revoked',
  revoked: <Badge tone="bad">Revoked</Badge>,
  unknown: <Muted>Could not be checked</Muted>,
};

export const identityOf = (certificate: CertificateDetails): Record<string, ReactNode> => ({
  Subject: certificate.subject,
  Issuer: certificate.issuer,
  'Valid from': formatDateTime(certificate.notValidBefore),
  'Valid until': formatDateTime(certificate.notValidAfter),
});

export const keyOf = ({
  publicKey: { algorithm, bits },
  ...certificate
}: CertificateDetails): Record<string, ReactNode> => ({
  'Public key': `${algorithm.toUpperCase()}${bits ? `, ${bits} bits` : ''}`,
  'Signature algorithm': certificate.signatureAlgorithm,
  'Serial number': lines([certificate.serialNumber]),
  'SHA-1 fingerprint': lines([certificate.sha1Hash]),
  'SHA-256 key pin': lines([certificate.pinSha256]),
});
