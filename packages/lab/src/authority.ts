import 'reflect-metadata';
import { KeyObject, randomBytes, type webcrypto } from 'node:crypto';
import { days, fromNow } from '@foreshore/shared/time';
import * as x509 from '@peculiar/x509';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

export interface CertificateOptions {
  names: string[];
  organization?: string;
  /** Days from now. */
  validFrom?: number;
  validTo?: number;
  selfSigned?: boolean;
  extensions?: x509.Extension[];
}

/** In the form that `tls.createServer` takes. */
export interface IssuedCertificate {
  cert: string;
  key: string;
}

export interface Authority {
  certificate: x509.X509Certificate;
  keys: webcrypto.CryptoKeyPair;
  issue(options: CertificateOptions): Promise<IssuedCertificate>;
}

const newKeys = (): Promise<webcrypto.CryptoKeyPair> => crypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
const newSerial = (): string => `01${randomBytes(8).toString('hex')}`;

export async function createAuthority(): Promise<Authority> {
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    keys,
    name: 'CN=Practice Network CA',
    serialNumber: newSerial(),
    notBefore: fromNow(days(-3650)),
    notAfter: fromNow(days(3650)),
    signingAlgorithm: ALGORITHM,
    extensions: [new x509.BasicConstraintsExtension(true, undefined, true)],
  });

  async function issue(options: CertificateOptions): Promise<IssuedCertificate> {
    const { names, organization, validFrom = -1, validTo = 89, selfSigned, extensions = [] } = options;
    const own = await newKeys();
    const subject = [...(organization ? [{ O: [organization] }] : []), { CN: names.slice(0, 1) }] as x509.JsonName;
    const issued = await x509.X509CertificateGenerator.create({
      subject,
      issuer: selfSigned ? subject : certificate.subject,
      serialNumber: newSerial(),
      notBefore: fromNow(days(validFrom)),
      notAfter: fromNow(days(validTo)),
      publicKey: own.publicKey,
      signingKey: (selfSigned ? own : keys).privateKey,
      signingAlgorithm: ALGORITHM,
      extensions: [
        new x509.SubjectAlternativeNameExtension(names.map((value) => ({ type: 'dns', value }))),
        ...extensions,
      ],
    });
    const key = KeyObject.from(own.privateKey).export({ type: 'pkcs8', format: 'pem' }).toString();
    return { cert: issued.toString('pem'), key };
  }

  return { certificate, keys, issue };
}
