import { constants, X509Certificate } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { isIP, type Socket } from 'node:net';
import tls from 'node:tls';
import { seconds } from '@foreshore/shared/time';
import { untilReady } from './dial.ts';
import type { Transport } from './transport.ts';

const HANDSHAKE_TIMEOUT = seconds(8);

/** OpenSSL has the post-quantum group from version 3.5. */
const HAS_ML_KEM = process.versions.openssl.localeCompare('3.5', 'en', { numeric: true }) >= 0;

/** The cheapest first. A machine's own settings may leave groups out, or lead with one that doubles a handshake's work. */
const GROUPS = `X25519:P-256:X448:P-384:P-521:ffdhe2048:ffdhe3072:ffdhe4096${HAS_ML_KEM ? ':X25519MLKEM768' : ''}`;

export interface TlsOptions extends Pick<tls.ConnectionOptions, 'ALPNProtocols' | 'session'> {
  /** The name to ask for. An address is not sent. */
  host?: string;
  requestOCSP?: boolean;
  timeout?: number;
  /** Leaves the chain unjudged, which saves much of a handshake's work. `authorized` is then false. */
  ignoresTrust?: boolean;
  /** Gets the chain if it is trusted. Node has read it by then, and reading it again costs as much as the handshake. */
  onTrusted?: (certificate: tls.PeerCertificate) => void;
  /** Sees the socket before the handshake, to listen for events such as `OCSPResponse`. */
  onSocket?: (socket: tls.TLSSocket) => void;
}

export type Secure = (socket: Socket, options?: TlsOptions) => Promise<tls.TLSSocket>;

/**
 * TLS for looking at a host: it accepts old protocols, weak ciphers and any certificate, because those are what a scan
 * is there to find. `authorized` on the socket still says whether the chain is trusted.
 */
export function lenientTls(transport: Transport): Secure {
  const contextTrusting = (ca?: string[]): tls.SecureContext =>
    tls.createSecureContext({
      ca,
      minVersion: 'TLSv1',
      ciphers: 'ALL:@SECLEVEL=0',
      ecdhCurve: GROUPS,
      secureOptions: constants.SSL_OP_LEGACY_SERVER_CONNECT,
    });
  let judging: tls.SecureContext | undefined;
  let ignoring: tls.SecureContext | undefined;
  return (socket, { host, timeout = HANDSHAKE_TIMEOUT, onSocket, onTrusted, ignoresTrust, ...options } = {}) => {
    const secureContext = ignoresTrust
      ? (ignoring ??= contextTrusting([]))
      : (judging ??= contextTrusting(transport.authorities));
    const secured = tls.connect({
      socket,
      secureContext,
      servername: host && !isIP(host) ? host : undefined,
      minDHSize: 512,
      rejectUnauthorized: false,
      checkServerIdentity: (_, certificate) => {
        onTrusted?.(certificate);
        return undefined;
      },
      ...options,
    });
    onSocket?.(secured);
    return untilReady(secured, 'secureConnect', timeout, 'The TLS handshake');
  };
}

/** Node's own roots, and those that the operator has added to them. */
function nodeRoots(): string[] {
  const file = process.env.NODE_EXTRA_CA_CERTS;
  const added = file && existsSync(file) ? readFileSync(file, 'utf8') : '';
  return [
    ...tls.rootCertificates,
    ...(added.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? []),
  ];
}

/** Tells whether a trusted root signed a certificate that did not come in a handshake. */
export function trustedRoots(transport: Transport): (certificate: X509Certificate) => boolean {
  let roots: X509Certificate[] | undefined;
  return (certificate) => {
    roots ??= (transport.authorities ?? nodeRoots()).map((pem) => new X509Certificate(pem));
    return roots.some((root) => certificate.checkIssued(root) && certificate.verify(root.publicKey));
  };
}

/** As PEM: the authority to trust in place of the usual ones, and a client certificate with its key. */
export interface Credentials {
  ca?: string;
  cert?: string;
  key?: string;
}

/** TLS for trusting a service: Node's defaults, with the chain and the name verified. */
export function verifiedTls(
  transport: Transport,
  socket: Socket,
  host: string,
  { ca, cert, key }: Credentials = {},
): Promise<tls.TLSSocket> {
  const servername = isIP(host) ? undefined : host;
  const secured = tls.connect({ socket, host, servername, ca: ca ?? transport.authorities, cert, key });
  return untilReady(secured, 'secureConnect', HANDSHAKE_TIMEOUT, `The TLS handshake with ${host}`);
}
