import type { DetailedPeerCertificate, PeerCertificate } from 'node:tls';
import type { TlsOptions } from '@foreshore/network';
import { seconds } from '@foreshore/shared/time';
import type { Line } from '../line.ts';

const MAX_CHAIN = 8;

export interface Handshake {
  /** DER, the server's own first. It ends with the root if that is one we trust. */
  chain: Buffer[];
  /** OpenSSL's code for why the chain is not trusted. The name is not part of it. */
  trustProblem: string | null;
  alpn?: string;
  staple?: Buffer;
  session?: Buffer;
  isResumed: boolean;
}

function chainOf(own: PeerCertificate | null): Buffer[] {
  const chain: Buffer[] = [];
  let certificate: Partial<DetailedPeerCertificate> | null | undefined = own;
  while (certificate?.raw && chain.length < MAX_CHAIN && !chain.at(-1)?.equals(certificate.raw)) {
    chain.push(certificate.raw);
    certificate = certificate.issuerCertificate;
  }
  return chain;
}

/** A whole handshake. TLS 1.3 sends its session ticket afterwards, so `ticketWait` allows time for that. */
export function shakeHands(
  line: Line,
  { ticketWait = 0, ...options }: TlsOptions & { ticketWait?: number },
): Promise<Handshake> {
  return line.use(async (plain) => {
    const sent: Pick<Handshake, 'staple' | 'session'> = {};
    let trusted: PeerCertificate | undefined;
    const secured = await line.network.startTls(plain, {
      timeout: seconds(5),
      ...options,
      onTrusted: (certificate) => (trusted = certificate),
      onSocket(socket) {
        socket.on('OCSPResponse', (staple: Buffer | null) => (sent.staple = staple ?? undefined));
        if (ticketWait > 0) socket.on('session', (session: Buffer) => (sent.session = session));
      },
    });
    const { socket } = secured;
    const seen = {
      chain: chainOf(trusted ?? socket.getPeerCertificate(true)),
      trustProblem: socket.authorized ? null : String(socket.authorizationError),
      alpn: socket.alpnProtocol || undefined,
      isResumed: socket.isSessionReused(),
    };
    if (ticketWait > 0 && !sent.session) {
      socket.once('session', () => setImmediate(() => secured.close()));
      await secured.read({ until: () => false, timeout: ticketWait });
    }
    return { ...seen, ...sent };
  });
}
