import { lifeOf, sslStatusOf } from '@foreshore/shared/schemas/tls';
import { days } from '@foreshore/shared/time';
import { fetchable } from '../../probes/services/tls/revocation.ts';
import { defineCertificateCheck, oneLine, sampleDay, sampleIssuer } from './certificate-check.ts';
import { hasUntrustedRoot } from './certificate-trust.ts';

const VALIDITY = 'https://www.rfc-editor.org/rfc/rfc5280#section-4.1.2.5';

/** The most days that a public certificate may last, by its date of issue (Baseline Requirements, 6.3.2). Newest first. */
const LONGEST_LIVES = [
  { since: '2029-03-15', most: 47 },
  { since: '2027-03-15', most: 100 },
  { since: '2026-03-15', most: 200 },
  { since: '2020-09-01', most: 398 },
  { since: '2018-03-01', most: 825 },
];

const lasting = (from: string, count: number): { notValidBefore: string; notValidAfter: string } => ({
  notValidBefore: new Date(from).toISOString(),
  notValidAfter: new Date(Date.parse(from) + days(count)).toISOString(),
});
const aged = (age: number, life: number): ReturnType<typeof lasting> => lasting(sampleDay(-age), life);

const dayOf = (time: string): string => time.slice(0, 10);
const hasEnded = ({ notValidAfter }: { notValidAfter: string }, now: Date): boolean => new Date(notValidAfter) < now;

export const validityChecks = [
  defineCertificateCheck({
    id: 'tls-certificate-expired',
    name: 'Certificate has expired',
    score: 6.5,
    cwe: 298,
    summary:
      'Clients refuse the connection or warn about it, and people who learn to click past the warning will also click past an attack.',
    solution: 'Install a new certificate and automate its renewal. If the service is no longer needed, shut it down.',
    references: [VALIDITY],
    fault: (certificate, _, now) => hasEnded(certificate, now) && `expired on ${dayOf(certificate.notValidAfter)}`,
    samples: { hit: [{ notValidAfter: sampleDay(-1) }], miss: [{ notValidAfter: sampleDay(1) }] },
  }),
  defineCertificateCheck({
    id: 'tls-certificate-expiring',
    name: 'Certificate expires soon',
    score: 3.1,
    cwe: 298,
    summary: 'When it expires, browsers and API clients will refuse to connect.',
    solution:
      'Renew the certificate. If renewal is automatic, check that it is running and that the server loads the new file.',
    references: [VALIDITY],
    fault: (certificate, _, now) =>
      sslStatusOf(certificate, now) === 'EXPIRES' && `expires on ${dayOf(certificate.notValidAfter)}`,
    samples: {
      hit: [aged(85, 90), aged(336, 365), aged(5, 6)],
      miss: [aged(0.5, 6), aged(20, 45), aged(61, 90), aged(334, 365), aged(91, 90)],
    },
  }),
  defineCertificateCheck({
    id: 'tls-certificate-not-yet-valid',
    name: 'Certificate is not valid yet',
    score: 5.3,
    cwe: 298,
    summary:
      'Clients refuse a certificate before its first day. It was installed early, or issued by a machine with a wrong clock.',
    solution: "Serve a certificate that is valid today, and check the issuer's clock.",
    references: [VALIDITY],
    fault: ({ notValidBefore }, _, now) =>
      new Date(notValidBefore) > now && `becomes valid on ${dayOf(notValidBefore)}`,
    samples: { hit: [{ notValidBefore: sampleDay(2) }], miss: [{ notValidBefore: sampleDay(0) }] },
  }),
  defineCertificateCheck({
    id: 'tls-certificate-revoked',
    name: 'Certificate has been revoked',
    score: 7.4,
    cwe: 299,
    summary:
      'The issuer has withdrawn it, often because its key leaked. Clients that check revocation refuse it, and whoever has the key can pose as the server to the rest.',
    solution: 'Make a new key, install a certificate for it, and find out why the old one was revoked.',
    references: ['https://www.rfc-editor.org/rfc/rfc5280#section-5', 'https://www.rfc-editor.org/rfc/rfc6960'],
    fault(certificate, _, now) {
      const { revocationStatus, crlRevocationStatus, crlURIs, ocspURIs, serialNumber } = certificate;
      const source = crlRevocationStatus === 'revoked' ? 'revocation list' : 'OCSP responder';
      if (revocationStatus === 'revoked')
        return `with serial number ${serialNumber} is revoked, according to its issuer's ${source}`;
      // Issuers forget a certificate once it has expired.
      const isOwed = fetchable([...crlURIs, ...ocspURIs]).length > 0 && !hasEnded(certificate, now);
      return (
        revocationStatus === 'unknown' && isOwed && { couldNotCheck: 'No signed, current answer came from the issuer' }
      );
    },
    samples: {
      hit: [{ revocationStatus: 'revoked', crlRevocationStatus: 'revoked' }],
      miss: [{ revocationStatus: 'unknown' }],
    },
  }),
  defineCertificateCheck({
    id: 'tls-certificate-issuer-expired',
    name: 'A certificate in the chain has expired',
    score: 5.3,
    cwe: 296,
    summary:
      'The server sends an expired intermediate certificate. Clients that do not find another path to a root refuse the connection.',
    solution: "Replace the chain file with the issuer's current one.",
    references: ['https://www.rfc-editor.org/rfc/rfc5280#section-6.1.3'],
    fault({ chain }, _, now) {
      const expired = chain.find((issuer) => !issuer.isSelfSigned && hasEnded(issuer, now));
      return expired && `depends on "${oneLine(expired.subject)}", which expired on ${dayOf(expired.notValidAfter)}`;
    },
    samples: {
      hit: [{ chain: [sampleIssuer({ notValidAfter: sampleDay(-1) })] }],
      miss: [{ chain: [sampleIssuer()] }],
    },
  }),
  defineCertificateCheck({
    id: 'tls-certificate-long-lived',
    name: 'Certificate lasts longer than public authorities may allow',
    isShared: true,
    score: 2,
    cwe: 324,
    summary:
      'A stolen key stays useful for as long as its certificate lasts, and browsers refuse public certificates that last this long.',
    solution: 'Replace it with a short-lived certificate that is renewed automatically.',
    references: ['https://cabforum.org/working-groups/server/baseline-requirements/'],
    fault(certificate, _, now) {
      // One that has expired, or that no public authority issued, has that issue instead.
      if (certificate.isSelfSigned || hasUntrustedRoot(certificate) || hasEnded(certificate, now)) return false;
      const issued = dayOf(certificate.notValidBefore);
      const limit = LONGEST_LIVES.find(({ since }) => issued >= since);
      const life = Math.ceil(lifeOf(certificate) / days(1));
      return limit && life > limit.most && `lasts ${life} days. One issued on ${issued} may last ${limit.most}`;
    },
    samples: {
      hit: [
        lasting('2025-12-01', 399),
        lasting('2026-03-15', 201),
        lasting('2027-03-15', 101),
        lasting('2029-03-15', 48),
      ],
      miss: [
        lasting('2026-03-14', 398),
        lasting('2027-03-14', 200),
        lasting('2029-03-15', 47),
        { ...lasting('2025-12-01', 800), isSelfSigned: true },
        { ...lasting('2025-12-01', 800), isTrusted: false, trustProblem: 'SELF_SIGNED_CERT_IN_CHAIN' },
      ],
    },
  }),
];
