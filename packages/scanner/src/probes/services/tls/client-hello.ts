import { randomBytes } from 'node:crypto';
import { hex, join, uint, vector } from '../wire/bytes.ts';
import { CURVES, OLDER_SUITES, TLS13_GROUPS, TLS13_SUITES, X25519 } from './suites.ts';

export const VERSIONS = {
  SSLv3: 0x0300,
  'TLSv1.0': 0x0301,
  'TLSv1.1': 0x0302,
  'TLSv1.2': 0x0303,
  'TLSv1.3': 0x0304,
} as const;
export const { SSLv3: SSL3, 'TLSv1.2': TLS12, 'TLSv1.3': TLS13 } = VERSIONS;

export const EXTENSION = {
  serverName: 0,
  groups: 10,
  pointFormats: 11,
  signatures: 13,
  padding: 21,
  sessionTicket: 35,
  versions: 43,
  keyShare: 51,
  npn: 13_172,
  renegotiation: 0xff01,
};

const RENEGOTIATION_SCSV = 0x00ff;
export const FALLBACK_SCSV = 0x5600;
const SIGNATURES = hex(
  '0403 0503 0603 0807 0808 0804 0805 0806 0809 080a 080b 0401 0501 0601 0402 0502 0602 0303 0301 0302 0203 0201 0202 0101',
);
/** Some load balancers hang on a hello of 256 to 511 bytes. */
const SAFE_LENGTH = 512;

export interface Offer {
  version: number;
  suites: readonly number[];
  groups?: readonly number[];
  name?: string;
  /** With TLS 1.3, the versions that would do as well. */
  olderVersions?: number[];
}

function numbers(values: readonly number[]): Buffer {
  const bytes = Buffer.alloc(2 * values.length);
  for (const [index, value] of values.entries()) bytes.writeUInt16BE(value, 2 * index);
  return bytes;
}

const extension = (type: number, ...content: Buffer[]): Buffer => join(uint(2, type), vector(2, ...content));

function extensionsFor({
  version,
  name,
  olderVersions = [],
  groups = version === TLS13 ? TLS13_GROUPS : CURVES,
}: Offer): Buffer {
  // Any 32 bytes are an X25519 key. For another group the server asks again, and so names its choice all the same.
  const share = groups.includes(X25519) ? join(uint(2, X25519), vector(2, randomBytes(32))) : '';
  return join(
    name ? extension(EXTENSION.serverName, vector(2, hex('00'), vector(2, name))) : '',
    extension(EXTENSION.groups, vector(2, numbers(groups))),
    extension(EXTENSION.pointFormats, hex('0100')),
    extension(EXTENSION.sessionTicket),
    version >= TLS12 ? extension(EXTENSION.signatures, vector(2, SIGNATURES)) : '',
    version === TLS13
      ? join(
          extension(EXTENSION.versions, vector(1, numbers([TLS13, ...olderVersions]))),
          extension(EXTENSION.keyShare, vector(2, share)),
        )
      : extension(EXTENSION.npn),
  );
}

/** Written by hand, since Node's TLS cannot offer the old protocols and ciphers that a scan looks for. */
export function clientHello(offer: Offer): Buffer {
  const { version, suites } = offer;
  const start = join(
    uint(2, Math.min(version, TLS12)),
    randomBytes(32),
    vector(1, version === TLS13 ? randomBytes(32) : ''),
    vector(2, numbers([...suites, RENEGOTIATION_SCSV])),
    vector(1, hex(version === TLS13 ? '00' : '0100')),
  );
  const extensions = extensionsFor(offer);
  const padding = extension(
    EXTENSION.padding,
    Buffer.alloc(Math.max(1, SAFE_LENGTH - start.length - extensions.length)),
  );
  const body = version === SSL3 ? start : join(start, vector(2, extensions, padding));
  return join(hex('16'), uint(2, Math.min(version, VERSIONS['TLSv1.0'])), vector(2, hex('01'), vector(3, body)));
}

/** A hello that any TLS server has an answer to. */
export const broadHello = (name?: string): Buffer =>
  clientHello({
    version: TLS13,
    olderVersions: [TLS12, VERSIONS['TLSv1.1'], VERSIONS['TLSv1.0']],
    suites: [...TLS13_SUITES, ...OLDER_SUITES],
    name,
  });

export const SSL2_SUITES = new Map([
  [0x01_00_80, 'SSL_CK_RC4_128_WITH_MD5'],
  [0x02_00_80, 'SSL_CK_RC4_128_EXPORT40_WITH_MD5'],
  [0x03_00_80, 'SSL_CK_RC2_128_CBC_WITH_MD5'],
  [0x04_00_80, 'SSL_CK_RC2_128_CBC_EXPORT40_WITH_MD5'],
  [0x05_00_80, 'SSL_CK_IDEA_128_CBC_WITH_MD5'],
  [0x06_00_40, 'SSL_CK_DES_64_CBC_WITH_MD5'],
  [0x07_00_c0, 'SSL_CK_DES_192_EDE3_CBC_WITH_MD5'],
]);

export function ssl2Hello(): Buffer {
  const suites = join(...Array.from(SSL2_SUITES.keys(), (id) => uint(3, id)));
  const body = join(hex('01 0002'), uint(2, suites.length), hex('0000 0010'), suites, randomBytes(16));
  return join(uint(2, 0x8000 + body.length), body);
}
