import type { SslCertificate } from '@foreshore/shared/schemas/tls';
import type { ReactNode } from 'react';
import type { Asset } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { Row } from '../../ui/layout.tsx';
import { Mono, Muted } from '../../ui/text.tsx';
import { CertificateStatus } from '../assets/certificates.tsx';
import { Facts, lines } from '../assets/drawer/lines.tsx';
import { identityOf } from './certificate-facts.tsx';

function Trust({ isTrusted, isSelfSigned, trustProblem }: SslCertificate): ReactNode {
  if (isTrusted) return 'Leads to a trusted authority';
  if (isTrusted === null) return <Muted>Could not be checked</Muted>;
  return (
    <Row as="span">
      <Badge tone="bad">Not trusted</Badge>
      {isSelfSigned ? 'Self-signed' : <Mono>{trustProblem}</Mono>}
    </Row>
  );
}

export default function CertificateSummary({ asset }: { asset: Asset }): ReactNode {
  const certificate = asset.metadata?.sslCertificate;
  return (
    certificate && (
      <Facts
        title="Certificate"
        items={{
          Status: <CertificateStatus asset={asset} />,
          Trust: <Trust {...certificate} />,
          ...identityOf(certificate),
          'Common names': lines(certificate.commonNames),
          'Alternative names': lines(certificate.alternativeNames),
        }}
      />
    )
  );
}
