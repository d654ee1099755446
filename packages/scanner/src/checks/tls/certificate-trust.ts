import type { CertificateDetails } from '@foreshore/shared/schemas/tls';
import { isInternalName } from '@foreshore/shared/values/names';
import type { ServedCertificate } from '../../probes/services/served-certificate.ts';
import { defineCertificateCheck, oneLine, sampleIssuer } from './certificate-check.ts';

const IDENTITY = 'https://www.rfc-editor.org/rfc/rfc9525';
const PATHS = 'https://www.rfc-editor.org/rfc/rfc5280#section-6';
const DATE_PROBLEMS = new Set<string | null>(['CERT_HAS_EXPIRED', 'CERT_NOT_YET_VALID']);
const NO_ISSUER = { isTrusted: false, trustProblem: 'UNABLE_TO_VERIFY_LEAF_SIGNATURE', chain: [] };

/** A wildcard stands for exactly one whole label. */
function covers(pattern: string, host: string): boolean {
  const name = pattern.toLowerCase().replace(/\.$/, '');
  return name === host || name === host.replace(/^[^.]+/, '*');
}

const namesOn = ({ alternativeNames, commonNames }: CertificateDetails): string[] =>
  alternativeNames.length > 0 ? alternativeNames : commonNames;

/** OpenSSL gives one reason, and a wrong date hides any other. */
function trustUnknown({ isTrusted, trustProblem, chain }: ServedCertificate): false | { couldNotCheck: string } {
  const isHidden = DATE_PROBLEMS.has(trustProblem) && !chain.at(-1)?.isSelfSigned;
  return (isTrusted === null || isHidden) && { couldNotCheck: 'The chain could not be verified' };
}

export const hasUntrustedRoot = ({ isSelfSigned, trustProblem, missingIssuer }: ServedCertificate): boolean =>
  !isSelfSigned && trustProblem !== null && !DATE_PROBLEMS.has(trustProblem) && missingIssuer !== 'intermediate';

const isWeakKey = ({ publicKey: { algorithm, bits } }: CertificateDetails): boolean =>
  bits !== null && bits < (/^(?:rsa|dsa)/.test(algorithm) ? 2048 : 224);

export const trustChecks = [
  defineCertificateCheck({
    id: 'tls-certificate-self-signed',
    name: 'Certificate is self-signed',
    onlyFor: 'clients',
    score: 5.9,
    cwe: 295,
    summary: "No authority vouches for it, so clients cannot tell it from an impostor's.",
    solution: 'Install a certificate from an authority that the clients trust.',
    references: [PATHS],
    fault: ({ isSelfSigned }) => isSelfSigned && 'is signed by its own key',
    samples: {
      hit: [{ isSelfSigned: true, chain: [] }],
      miss: [{ isTrusted: false, trustProblem: 'SELF_SIGNED_CERT_IN_CHAIN' }],
    },
  }),
  defineCertificateCheck({
    id: 'tls-certificate-untrusted',
    name: 'Certificate comes from an authority that is not trusted',
    onlyFor: 'clients',
    score: 5.3,
    cwe: 295,
    summary:
      'Its chain does not lead to a known root, so only clients that were given that root can verify the server.',
    solution:
      "Use a public authority for a public service. If the authority is your own, add it to the scanner's `NODE_EXTRA_CA_CERTS`.",
    references: [PATHS],
    fault(certificate) {
      if (hasUntrustedRoot(certificate)) return `failed verification with ${certificate.trustProblem}`;
      return !certificate.isSelfSigned && trustUnknown(certificate);
    },
    samples: {
      hit: [
        { isTrusted: false, trustProblem: 'SELF_SIGNED_CERT_IN_CHAIN' },
        { ...NO_ISSUER, missingIssuer: 'root' },
      ],
      miss: [
        { isTrusted: false, trustProblem: 'CERT_HAS_EXPIRED' },
        { ...NO_ISSUER, missingIssuer: 'intermediate' },
      ],
    },
  }),
  defineCertificateCheck({
    id: 'tls-certificate-chain-incomplete',
    name: "Certificate is served without its issuer's",
    onlyFor: 'clients',
    score: 4.3,
    cwe: 296,
    summary:
      'The server leaves out an intermediate certificate that leads to a trusted root. Some browsers fetch what is missing, but most other clients fail.',
    solution: 'Serve the full chain: the certificate, then each intermediate.',
    references: ['https://www.rfc-editor.org/rfc/rfc8446#section-4.4.2'],
    fault: (certificate) =>
      !certificate.isSelfSigned &&
      (certificate.missingIssuer === 'intermediate'
        ? `came without the certificate of "${oneLine((certificate.chain.at(-1) ?? certificate).issuer)}"`
        : trustUnknown(certificate)),
    samples: {
      hit: [{ ...NO_ISSUER, missingIssuer: 'intermediate' }],
      miss: [{ ...NO_ISSUER, missingIssuer: 'root' }],
    },
  }),
  defineCertificateCheck({
    id: 'mail-certificate-unverifiable',
    name: 'Other mail servers cannot verify this one’s certificate',
    onlyFor: 'mail servers',
    score: 0,
    cwe: 295,
    summary:
      'Most mail servers encrypt without verifying, so mail still arrives. Senders that insist on a verified server, as MTA-STS asks, will not deliver.',
    solution: 'Before you publish an MTA-STS policy, serve a certificate from a public authority, with its full chain.',
    references: ['https://www.rfc-editor.org/rfc/rfc7435', 'https://www.rfc-editor.org/rfc/rfc8461#section-4.2'],
    fault(certificate) {
      const { isSelfSigned, trustProblem } = certificate;
      if (isSelfSigned) return 'is signed by its own key';
      return trustProblem === null || DATE_PROBLEMS.has(trustProblem)
        ? trustUnknown(certificate)
        : `failed verification with ${trustProblem}`;
    },
    samples: { hit: [{ isSelfSigned: true }, NO_ISSUER], miss: [] },
  }),
  defineCertificateCheck({
    id: 'tls-certificate-name-mismatch',
    name: 'Certificate is for another name',
    score: 5.3,
    cwe: 297,
    summary:
      'Clients that ask for this name refuse the certificate. Often the name points to a server that no longer expects it.',
    solution: 'Serve a certificate that lists this name, or remove the name from DNS.',
    references: [IDENTITY],
    // Mail and database clients use one chosen name, whatever others point to the same address.
    fault: (certificate, { host, asset, service }) =>
      asset.type === 'domain' &&
      service === 'http' &&
      !namesOn(certificate).some((name) => covers(name, host)) &&
      `does not cover ${host}. It is for ${namesOn(certificate).slice(0, 10).join(', ') || 'no name'}`,
    samples: {
      hit: [
        { alternativeNames: ['example.com'] },
        { alternativeNames: ['*.www.example.com'] },
        { alternativeNames: ['*.com', 'w*.example.com'] },
      ],
      miss: [
        { alternativeNames: ['*.example.com'] },
        { alternativeNames: ['WWW.Example.com'] },
        { alternativeNames: [] },
      ],
    },
  }),
  defineCertificateCheck({
    id: 'tls-certificate-no-alternative-names',
    name: 'Certificate has no alternative names',
    onlyFor: 'clients',
    score: 3.1,
    cwe: 297,
    summary: 'Browsers ignore the common name, so they refuse a certificate that names its host nowhere else.',
    solution: 'Reissue it with each host name in the Subject Alternative Name extension.',
    references: [IDENTITY],
    fault: ({ alternativeNames, isSelfSigned }, { asset }) =>
      asset.type === 'domain' &&
      !isSelfSigned &&
      alternativeNames.length === 0 &&
      'lists no DNS name as an alternative name',
    samples: { hit: [{ alternativeNames: [] }], miss: [{ alternativeNames: [], isSelfSigned: true }] },
  }),
  defineCertificateCheck({
    id: 'tls-certificate-weak-key',
    name: 'Certificate has a short key',
    score: 5.9,
    cwe: 326,
    summary:
      'RSA and DSA keys under 2,048 bits, and curves under 224, are within reach of a well-funded attacker, who could then pose as the server.',
    solution: 'Make a new key, RSA of 2,048 bits or more or ECDSA on P-256, and have a certificate issued for it.',
    references: ['https://www.rfc-editor.org/rfc/rfc9325#section-4.5'],
    fault(certificate) {
      const weak = [certificate, ...certificate.chain].find(isWeakKey);
      return (
        weak &&
        `relies on the ${weak.publicKey.bits}-bit ${weak.publicKey.algorithm.toUpperCase()} key of "${oneLine(weak.subject)}"`
      );
    },
    samples: {
      hit: [
        { publicKey: { algorithm: 'rsa', bits: 1024 } },
        { chain: [sampleIssuer({ publicKey: { algorithm: 'ec', bits: 192 } })] },
      ],
      miss: [{ publicKey: { algorithm: 'ec', bits: 256 } }],
    },
  }),
  defineCertificateCheck({
    id: 'tls-certificate-weak-signature',
    name: 'Certificate is signed with MD5 or SHA-1',
    score: 5.3,
    cwe: 328,
    summary:
      'Collisions can be made for these hashes, which lets a signature be moved to a forged certificate. Current clients refuse them.',
    solution: 'Have the certificate, and any such intermediate, reissued with SHA-256 or better.',
    references: ['https://www.rfc-editor.org/rfc/rfc9155'],
    fault(certificate) {
      // Nobody relies on the signature of a root.
      const weak = [certificate, ...certificate.chain].find(
        (each) => !each.isSelfSigned && /md[25]|sha1/i.test(each.signatureAlgorithm),
      );
      return weak && `relies on a ${weak.signatureAlgorithm} signature over "${oneLine(weak.subject)}"`;
    },
    samples: {
      hit: [{ signatureAlgorithm: 'sha1WithRSAEncryption' }],
      miss: [{ chain: [sampleIssuer({ isSelfSigned: true, signatureAlgorithm: 'sha1WithRSAEncryption' })] }],
    },
  }),
  defineCertificateCheck({
    id: 'tls-certificate-internal-names',
    name: 'Certificate gives away internal host names',
    group: 'information-leakage',
    isShared: true,
    score: 2,
    cwe: 200,
    summary: 'Internal names show how the private network is laid out, and often the name of its Windows domain.',
    solution: 'Serve a certificate with public names only on public addresses.',
    references: ['https://cwe.mitre.org/data/definitions/200.html'],
    fault(certificate) {
      const internal = namesOn(certificate).filter((name) => isInternalName(name) && !name.startsWith('localhost.'));
      return internal.length > 0 && `names ${internal.slice(0, 10).join(', ')}`;
    },
    samples: {
      hit: [{ alternativeNames: ['www.example.com', 'dc01.example.corp'] }],
      miss: [{ alternativeNames: ['localhost.localdomain', 'corp.example.com'] }],
    },
  }),
];
