import 'reflect-metadata';
import { createHash, KeyObject, sign, X509Certificate } from 'node:crypto';
import type { RequestListener } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { days, fromNow } from '@foreshore/shared/time';
import * as x509 from '@peculiar/x509';
import type { Authority, CertificateOptions, IssuedCertificate } from './authority.ts';
import type { Lab } from './lab.ts';

const NAME = 'pki.practice-ca.example';
const P256_POINT_BYTES = 65;

const hex = (text: string): Buffer => Buffer.from(text, 'hex');
const sha1 = (bytes: Buffer): Buffer => createHash('sha1').update(bytes).digest();

function der(tag: number, ...parts: Buffer[]): Buffer {
  const content = Buffer.concat(parts);
  const { length } = content;
  const long = length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...(length < 0x80 ? [length] : long)]), content]);
}

const time = (inDays: number): Buffer =>
  der(0x18, Buffer.from(`${fromNow(days(inDays)).toISOString().replaceAll(/\D/g, '').slice(0, 14)}Z`));

/** RFC 6960. */
function ocspResponse({ certificate, keys }: Authority, serial: string, isRevoked: boolean): Buffer {
  const name = Buffer.from(certificate.subjectName.toArrayBuffer());
  const key = Buffer.from(certificate.publicKey.rawData).subarray(-P256_POINT_BYTES);
  const id = der(0x30, hex('300906052b0e03021a0500'), der(4, sha1(name)), der(4, sha1(key)), der(2, hex(serial)));
  const single = der(0x30, id, isRevoked ? der(0xa1, time(-1)) : hex('8000'), time(-1), der(0xa0, time(1)));
  const content = der(0x30, der(0xa1, name), time(0), der(0x30, single));
  const signature = der(3, hex('00'), sign('sha256', content, KeyObject.from(keys.privateKey)));
  const basic = der(0x30, content, hex('300a06082a8648ce3d040302'), signature);
  return der(0x30, hex('0a0100'), der(0xa0, der(0x30, hex('06092b0601050507300101'), der(4, basic))));
}

export type Issue = (options: CertificateOptions & { isRevoked?: boolean }) => Promise<IssuedCertificate>;

/** Gives the lab's authority a revocation list and an OCSP responder. Returns how to issue certificates that name them. */
export function serveRevocation(lab: Lab): Issue {
  const { authority } = lab;
  const revokedBySerial = new Map<string, boolean>();

  const list: RequestListener = (_, response) =>
    void x509.X509CrlGenerator.create({
      issuer: authority.certificate.subject,
      thisUpdate: fromNow(days(-1)),
      nextUpdate: fromNow(days(7)),
      entries: [...revokedBySerial].flatMap(([serialNumber, isRevoked]) => (isRevoked ? [{ serialNumber }] : [])),
      signingAlgorithm: { name: 'ECDSA', hash: 'SHA-256' },
      signingKey: authority.keys.privateKey,
    }).then(({ rawData }) => response.end(Buffer.from(rawData)));

  const status: RequestListener = (request, response) =>
    void buffer(request).then(
      (asked) => {
        const known = [...revokedBySerial].find(([serial]) => asked.includes(hex(serial)));
        response.writeHead(known ? 200 : 400).end(known && ocspResponse(authority, ...known));
      },
      () => response.destroy(),
    );

  lab.host(NAME).http({ pages: { '/ca.crl': list, '/ocsp': status } });
  const extensions = [
    new x509.CRLDistributionPointsExtension([`http://${NAME}/ca.crl`]),
    new x509.AuthorityInfoAccessExtension({ ocsp: [`http://${NAME}/ocsp`] }),
  ];
  return async ({ isRevoked = false, ...options }) => {
    const issued = await authority.issue({ ...(!options.selfSigned && { extensions }), ...options });
    revokedBySerial.set(new X509Certificate(issued.cert).serialNumber, isRevoked);
    return issued;
  };
}
