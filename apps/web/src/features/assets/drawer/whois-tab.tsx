import type { WhoisContact } from '@foreshore/shared/schemas/enrichment';
import { plural } from '@foreshore/shared/text';
import { Alert } from '@mui/material';
import type { ReactNode } from 'react';
import type { Asset } from '../../../api/types.ts';
import { formatDate } from '../../../ui/format.ts';
import { Section } from '../../../ui/layout.tsx';
import { EmptyState } from '../../../ui/states.tsx';
import { CodeBlock } from '../../../ui/text.tsx';
import { commaSeparated, Facts, lines } from './lines.tsx';

const dateOf = (date: string | null | undefined): ReactNode => date && formatDate(date);

const contactFacts = (contact: WhoisContact | null | undefined): Record<string, ReactNode> => ({
  Name: contact?.name,
  Organization: contact?.organization,
  Address: commaSeparated(
    contact?.street,
    contact?.city,
    contact?.state,
    contact?.postalCode,
    contact?.country ?? contact?.countryCode,
  ),
  Email: contact?.email,
  Telephone: contact?.telephone,
  Fax: contact?.fax,
});

export default function WhoisTab({ asset }: { asset: Asset }): ReactNode {
  const whois = asset.metadata?.whoisRecord;
  if (!whois) return <EmptyState title="No WHOIS data available for this asset." />;
  return (
    <>
      {whois.dataError && <Alert severity="warning">{whois.dataError}</Alert>}
      <Facts
        title="Registration"
        items={{
          Domain: lines([whois.domainName]),
          Registrar: whois.registrarName,
          'Registrar IANA ID': whois.registrarIANAID,
          Registered: dateOf(whois.createdDateNormalized ?? whois.createdDate),
          Updated: dateOf(whois.updatedDate),
          Expires: dateOf(whois.expiresDateNormalized ?? whois.expiresDate),
          Age: typeof whois.estimatedDomainAge === 'number' && plural(whois.estimatedDomainAge, 'day'),
          Status: commaSeparated(...whois.status),
          'Name servers': lines(whois.nameServers),
          'Contact email': whois.contactEmail,
          'WHOIS server': whois.whoisServer,
        }}
      />
      <Facts title="Registrant" items={contactFacts(whois.registrant)} />
      <Facts title="Administrative contact" items={contactFacts(whois.administrativeContact)} />
      <Facts title="Technical contact" items={contactFacts(whois.technicalContact)} />
      <Facts title="Billing contact" items={contactFacts(whois.billingContact)} />
      {whois.registryData && (
        <Section title={`Reply of ${whois.registryData.server}`}>
          <CodeBlock tabIndex={0}>{whois.registryData.rawText}</CodeBlock>
        </Section>
      )}
    </>
  );
}
