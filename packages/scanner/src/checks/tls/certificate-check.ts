import { uniqueBy } from '@foreshore/shared/collections';
import type { Site } from '@foreshore/shared/scanning/subject';
import type { CertificateDetails } from '@foreshore/shared/schemas/tls';
import { days } from '@foreshore/shared/time';
import { bracketed, formatEndpoint } from '@foreshore/shared/values/addresses';
import { type Check, type CheckDescription, defineCheck, type Finding, SAMPLE_TIME, type Sample } from '../../check.ts';
import {
  type CertificateObservation,
  type ServedCertificate,
  servedCertificate,
} from '../../probes/services/served-certificate.ts';
import { isBetweenMailServers } from '../../probes/services/tls/start-tls.ts';
import { type Audience, ifOtherAudience } from './audience.ts';

type Change = Partial<CertificateObservation>;

/** A date so many days from the time at which samples are judged. */
export const sampleDay = (count: number): string => new Date(SAMPLE_TIME.getTime() + days(count)).toISOString();

const LEAF: CertificateDetails = {
  subject: 'CN=www.example.com',
  issuer: 'CN=Example CA',
  organization: null,
  commonNames: ['www.example.com'],
  alternativeNames: ['www.example.com'],
  serialNumber: '01',
  notValidBefore: sampleDay(-10),
  notValidAfter: sampleDay(80),
  signatureAlgorithm: 'sha256WithRSAEncryption',
  publicKey: { algorithm: 'rsa', bits: 2048 },
  isSelfSigned: false,
  sha1Hash: '0'.repeat(40),
  pinSha256: '',
  crlURIs: [],
  ocspURIs: [],
  PEM: '',
};

export const sampleIssuer = (change: Partial<CertificateDetails> = {}): CertificateDetails => ({
  ...LEAF,
  subject: LEAF.issuer,
  ...change,
});

const SOUND: CertificateObservation = {
  ...LEAF,
  status: 'VALID',
  revocationStatus: 'good',
  crlRevocationStatus: 'good',
  ocspRevocationStatus: 'unknown',
  chain: [sampleIssuer({ isSelfSigned: true })],
  isTrusted: true,
  trustProblem: null,
};

interface CertificateCheck extends Omit<CheckDescription, 'type' | 'group'> {
  group?: CheckDescription['group'];
  /** By default it applies to both. */
  onlyFor?: Audience;
  /** The fault lies in how it was issued, and turns no visitor away. So all the names that serve it share one issue. */
  isShared?: boolean;
  /** What is wrong, as the rest of a sentence that begins "The certificate". */
  fault: (
    certificate: ServedCertificate,
    site: Site,
    now: Date,
  ) => string | false | undefined | { couldNotCheck: string };
  /** How each differs from a sound certificate. */
  samples: { hit: Change[]; miss: Change[] };
}

export const oneLine = (name: string): string => name.replaceAll('\n', ', ');

/** The location has no port, so a certificate that several ports serve has one issue. */
function findingOf({ subject, issuer, sha1Hash, publicKey }: ServedCertificate, site: Site, fault: string): Finding {
  return {
    location: `${bracketed(site.host)} (${oneLine(subject)})`,
    evidence: [
      `The certificate ${fault}.\n`,
      `Subject: ${oneLine(subject)}`,
      `Issuer: ${oneLine(issuer)}`,
      `Key: ${publicKey.algorithm.toUpperCase()}`,
      `SHA-1: ${sha1Hash}`,
      `Served at: ${formatEndpoint(site)}`,
    ].join('\n'),
  };
}

export function defineCertificateCheck({
  fault,
  onlyFor,
  isShared,
  samples,
  ...description
}: CertificateCheck): Check<Site, CertificateObservation> {
  const sampled = (change: Change): Sample<Site, CertificateObservation> => ({
    seen: { ...SOUND, ...change },
    subject: onlyFor === 'mail servers' ? { port: 25, isTls: false, service: 'smtp' } : {},
  });
  return defineCheck({
    type: 'other',
    group: 'encryption',
    ...description,
    reads: servedCertificate,
    judge(seen, site, { now }) {
      const notMeant = ifOtherAudience(onlyFor, isBetweenMailServers(site));
      if (notMeant) return notMeant;
      const findings = [seen, ...(seen.second ? [seen.second] : [])].flatMap((certificate) => {
        const found = fault(certificate, site, now);
        const sharedKey = isShared ? certificate.sha1Hash : undefined;
        return typeof found === 'string' ? [{ ...findingOf(certificate, site, found), sharedKey }] : [];
      });
      if (findings.length > 0) return uniqueBy(findings, ({ location = '' }) => location);
      const doubt = fault(seen, site, now);
      return typeof doubt === 'object' ? doubt : [];
    },
    samples: { hit: samples.hit.map(sampled), miss: [{}, ...samples.miss].map(sampled) },
  });
}
