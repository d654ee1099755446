import { type SslConnection, TLS_PROTOCOLS, type TlsProtocol } from '@foreshore/shared/schemas/tls';
import { Box, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import type { Asset } from '../../api/types.ts';
import { Badge } from '../../ui/chips.tsx';
import { Section } from '../../ui/layout.tsx';
import { type Column, DataTable } from '../../ui/table/index.ts';
import { Mono, Muted, Unknown } from '../../ui/text.tsx';
import { commaSeparated, Facts } from '../assets/drawer/lines.tsx';
import { REVOCATION } from './certificate-facts.tsx';

type Suite = SslConnection['cipherSuites'][number];

const SUITE_COLUMNS: Column<Suite>[] = [
  { header: 'Cipher suite', cell: ({ name }) => <Mono title={name}>{name}</Mono> },
  { header: 'Protocol', width: 110, cell: ({ protocol }) => protocol },
  { header: 'Code', width: 100, cell: ({ id }) => <Mono>0x{id.toString(16).toUpperCase().padStart(4, '0')}</Mono> },
];

/** `faulty` is the answer that is a weakness, if one is. */
function yesOrNo(flag: boolean | null, faulty?: boolean): ReactNode {
  if (flag === null) return <Unknown />;
  const word = flag ? 'Yes' : 'No';
  return flag === faulty ? <Badge tone="bad">{word}</Badge> : word;
}

function acceptance({ protocols, uncheckedProtocols }: SslConnection, protocol: TlsProtocol): ReactNode {
  if (protocols.includes(protocol)) return protocol < 'TLSv1.2' ? <Badge tone="bad">Accepted</Badge> : 'Accepted';
  return <Muted>{uncheckedProtocols.includes(protocol) ? 'Could not be checked' : 'Refused'}</Muted>;
}

export default function ConnectionTab({ asset }: { asset: Asset }): ReactNode {
  const connection = asset.metadata?.sslConnection;
  if (!connection) return null;
  const { diffieHellmanBits, ocspStaplingStatus } = connection;
  const newestFirst = TLS_PROTOCOLS.toReversed();
  return (
    <>
      <Box sx={{ display: 'grid', gap: 3, gridTemplateColumns: { md: '2fr 3fr' } }}>
        <Stack spacing={3}>
          <Facts
            title={`Protocols on port ${connection.port}${connection.isStartTls ? ', after STARTTLS' : ''}`}
            items={Object.fromEntries(newestFirst.map((protocol) => [protocol, acceptance(connection, protocol)]))}
          />
          <Facts
            title="Ciphers"
            items={{
              'AEAD ciphers': yesOrNo(connection.supportsAead, false),
              'CBC ciphers': yesOrNo(connection.supportsCbc),
              'RC4 ciphers': yesOrNo(connection.supportsRc4, true),
            }}
          />
        </Stack>
        <Facts
          title="Handshake"
          items={{
            'Named groups': commaSeparated(...connection.namedGroups) || <Unknown />,
            'Diffie-Hellman prime': diffieHellmanBits !== null && `${diffieHellmanBits} bits`,
            ALPN: commaSeparated(...connection.alpnProtocols) || 'None',
            NPN: commaSeparated(...connection.npnProtocols) || 'None',
            'SNI required': yesOrNo(connection.sniRequired),
            'Secure renegotiation': yesOrNo(connection.renegotiationSupport, false),
            'Downgrade protection': yesOrNo(connection.preventsDowngrade),
            Compression: yesOrNo(connection.compression, true),
            'Session resumption': yesOrNo(connection.sessionResumption),
            'Session tickets': yesOrNo(connection.sessionTickets),
            'Zero round trip': yesOrNo(connection.zeroRtt),
            'OCSP stapling': yesOrNo(connection.ocspStapling),
            'Stapled status': ocspStaplingStatus && REVOCATION[ocspStaplingStatus],
          }}
        />
      </Box>
      <Section title="Cipher suites">
        <DataTable
          label="Cipher suites"
          columns={SUITE_COLUMNS}
          rows={newestFirst.flatMap((protocol) =>
            connection.cipherSuites.filter((suite) => suite.protocol === protocol),
          )}
          rowId={({ protocol, id }) => `${protocol} ${id}`}
        />
      </Section>
    </>
  );
}
