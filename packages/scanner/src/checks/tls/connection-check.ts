import { unique } from '@foreshore/shared/collections';
import type { PortSubject } from '@foreshore/shared/scanning/subject';
import type { SslConnection } from '@foreshore/shared/schemas/tls';
import { type Check, type CheckDescription, defineCheck } from '../../check.ts';
import { namedTlsConnection, tlsConnection } from '../../probes/services/tls-connection.ts';
import { isBetweenMailServers } from '../../probes/services/tls/start-tls.ts';
import { type Audience, ifOtherAudience } from './audience.ts';

type Change = Partial<SslConnection>;

interface Description extends Omit<CheckDescription, 'type' | 'group'> {
  /** By default it applies to both. */
  onlyFor?: Audience;
}

/** Null for a name that is served as its port is. */
type ConnectionCheck = Check<PortSubject, SslConnection | null>;

export const BEST_PRACTICE = 'https://www.rfc-editor.org/rfc/rfc9325';

/** A mail server that is refused a weak choice sends in clear text. So only a graver fault than this keeps its score there. */
const GRAVE = 6.5;
const MOST_BETWEEN_MAIL_SERVERS = 2;

export const withSuites = (...names: string[]): Change => ({
  cipherSuites: names.map((name, id) => ({ protocol: 'TLSv1.2', id, name })),
});

const SOUND: SslConnection = {
  port: 443,
  protocols: ['TLSv1.2', 'TLSv1.3'],
  uncheckedProtocols: [],
  cipherSuites: [
    { protocol: 'TLSv1.2', id: 0xc02f, name: 'TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256' },
    { protocol: 'TLSv1.3', id: 0x1301, name: 'TLS_AES_128_GCM_SHA256' },
  ],
  namedGroups: ['x25519'],
  diffieHellmanBits: null,
  renegotiationSupport: true,
  preventsDowngrade: true,
  compression: false,
  sessionResumption: true,
  sessionTickets: true,
  ocspStapling: false,
  ocspStaplingStatus: null,
  npnProtocols: [],
  alpnProtocols: ['h2'],
  supportsRc4: false,
  supportsAead: true,
  supportsCbc: false,
  sniRequired: false,
  zeroRtt: false,
  isStartTls: false,
};

interface Definition extends Description {
  /** What is wrong, as the rest of a sentence that begins "The server". */
  fault: (connection: SslConnection) => string | false;
  /** The fault is that something is missing, which only a whole survey shows. */
  isAbsence?: boolean;
  /** How each differs from a sound server. */
  samples: { hit: Change[]; miss: Change[] };
}

export function defineConnectionCheck({
  fault,
  isAbsence,
  onlyFor,
  samples,
  ...description
}: Definition): ConnectionCheck {
  const place = onlyFor === 'mail servers' && { port: 25, isStartTls: true };
  const sampled = (change: Change): { seen: SslConnection } => ({ seen: { ...SOUND, ...place, ...change } });
  return defineCheck<PortSubject, SslConnection | null>({
    type: 'other',
    group: 'encryption',
    ...description,
    reads: tlsConnection,
    alsoReads: namedTlsConnection,
    judge(connection) {
      if (!connection) return [];
      const { port, isStartTls, uncheckedProtocols } = connection;
      const isMail = isBetweenMailServers({ port, isTls: !isStartTls });
      const notMeant = ifOtherAudience(onlyFor, isMail);
      if (notMeant) return notMeant;
      const found = fault(connection);
      if (uncheckedProtocols.length > 0 && (!found || isAbsence))
        return { couldNotCheck: `No whole answer came for ${uncheckedProtocols.join(', ')}` };
      const score =
        isMail && description.score < GRAVE ? Math.min(description.score, MOST_BETWEEN_MAIL_SERVERS) : undefined;
      return found ? [{ location: `port ${port}`, evidence: `The server ${found}.`, score }] : [];
    },
    samples: { hit: samples.hit.map(sampled), miss: [{}, ...samples.miss].map(sampled) },
  });
}

/** A check that no accepted cipher suite has a name like `pattern`. */
export function defineSuiteCheck({
  pattern,
  samples,
  ...description
}: Description & { pattern: RegExp; samples: { hit: string[]; miss: string[] } }): ConnectionCheck {
  return defineConnectionCheck({
    ...description,
    fault({ cipherSuites }) {
      const weak = unique(cipherSuites.map(({ name }) => name).filter((name) => pattern.test(name)));
      return weak.length > 0 && `accepts ${weak.join(', ')}`;
    },
    samples: { hit: samples.hit.map((name) => withSuites(name)), miss: samples.miss.map((name) => withSuites(name)) },
  });
}
