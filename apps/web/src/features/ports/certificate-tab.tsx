import type { CertificateDetails, RevocationStatus } from '@foreshore/shared/schemas/tls';
import { Accordion, AccordionDetails, AccordionSummary, Stack } from '@mui/material';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Asset } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { CopyButton } from '../../ui/copy.tsx';
import { KeyValues } from '../../ui/key-values.tsx';
import { Row, Section } from '../../ui/layout.tsx';
import { CodeBlock, Muted } from '../../ui/text.tsx';
import { commonName } from '../assets/certificates.tsx';
import { Facts, lines } from '../assets/drawer/lines.tsx';
import { identityOf, keyOf, REVOCATION } from './certificate-facts.tsx';
import CertificateSummary from './certificate-summary.tsx';

const statusAt = (uris: string[], status: RevocationStatus): ReactNode =>
  uris.length > 0 ? REVOCATION[status] : <Muted>The certificate names none</Muted>;

function Issuer(issuer: CertificateDetails): ReactNode {
  return (
    <Accordion>
      <AccordionSummary expandIcon={<ChevronDown />}>
        <Row as="span">
          {commonName(issuer.subject)}
          <Badge>{issuer.isSelfSigned ? 'Root' : 'Intermediate'}</Badge>
        </Row>
      </AccordionSummary>
      <AccordionDetails>
        <Stack spacing={1.5}>
          <KeyValues items={{ ...identityOf(issuer), ...keyOf(issuer) }} />
          <CodeBlock>{issuer.PEM}</CodeBlock>
        </Stack>
      </AccordionDetails>
    </Accordion>
  );
}

export default function CertificateTab({ asset }: { asset: Asset }): ReactNode {
  const certificate = asset.metadata?.sslCertificate;
  if (!certificate) return null;
  const { chain, crlURIs, ocspURIs, PEM } = certificate;
  return (
    <>
      <CertificateSummary asset={asset} />
      <Facts title="Key and signature" items={keyOf(certificate)} />
      <Facts
        title="Revocation"
        items={{
          'Revocation list': statusAt(crlURIs, certificate.crlRevocationStatus),
          'List addresses': lines(crlURIs),
          'OCSP responder': statusAt(ocspURIs, certificate.ocspRevocationStatus),
          'OCSP addresses': lines(ocspURIs),
        }}
      />
      <Section title="Chain">
        {chain.length === 0 && <Muted>No issuer's certificate came with it.</Muted>}
        {chain.map((issuer) => (
          <Issuer key={issuer.sha1Hash} {...issuer} />
        ))}
      </Section>
      <Section title="PEM" actions={<CopyButton text={PEM} label="Copy PEM" />}>
        <CodeBlock>{PEM}</CodeBlock>
      </Section>
    </>
  );
}
