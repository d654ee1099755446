import type { NetworkContact, Subnetwork } from '@foreshore/shared/schemas/enrichment';
import type { ReactNode } from 'react';
import type { Asset } from '../../../api/types.ts';
import { formatDate } from '../../../ui/format.ts';
import { commaSeparated, Facts, lines } from './lines.tsx';

const contactFacts = (contact: NetworkContact | null | undefined): Record<string, ReactNode> => ({
  Name: commaSeparated(contact?.person, contact?.role),
  Handle: contact?.id,
  Email: contact?.email,
  Phone: contact?.phone,
  Address: commaSeparated(contact?.address, contact?.city, contact?.country),
});

const maintainers = (list: Subnetwork['mntBy']): ReactNode =>
  lines(list.map(({ mntner, email }) => commaSeparated(mntner, email)));

export default function SubnetworkTab({ asset }: { asset: Asset }): ReactNode {
  const network = asset.metadata?.subnetwork;
  if (!network) return null;
  const { org, as: system } = network;
  return (
    <>
      <Facts
        title="Network"
        items={{
          Range: lines([network.inetnum]),
          Name: network.netname,
          Handle: network.nethandle,
          Parent: network.parent,
          Registry: network.source,
          Address: commaSeparated(network.address, network.city, network.country),
          Modified: network.modified && formatDate(network.modified),
        }}
      />
      <Facts
        title="Organization"
        items={{
          Name: org?.name,
          Handle: org?.org,
          Email: org?.email,
          Phone: org?.phone,
          Address: commaSeparated(org?.address, org?.postalCode, org?.city, org?.country),
        }}
      />
      <Facts
        title="Autonomous system"
        items={{
          Number: system && `AS${system.asn}`,
          Name: system?.name,
          Route: system?.route,
          Domain: system?.domain,
          Type: system?.type,
        }}
      />
      <Facts title="Abuse contact" items={contactFacts(network.abuseContact)} />
      <Facts title="Administrative contact" items={contactFacts(network.adminContact)} />
      <Facts title="Technical contact" items={contactFacts(network.techContact)} />
      <Facts
        title="Maintainers"
        items={{
          Network: maintainers(network.mntBy),
          'Lower networks': maintainers(network.mntLower),
          Domains: maintainers(network.mntDomains),
          Routes: maintainers(network.mntRoutes),
        }}
      />
    </>
  );
}
