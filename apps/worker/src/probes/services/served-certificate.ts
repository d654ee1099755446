import type { AssetKey } from '@foreshore/shared/graph';
import { link, noOtherLinks } from '../../engine/facts.ts';
import { defineSiteProbe } from '../../engine/probe.ts';

export interface CertificateObservation {
  sha1Hash: string;
  subject: string;
  issuer: string;
  alternativeNames: string[];
  notValidBefore: string;
  notValidAfter: string;
}

export const certificateKey = ({ sha1Hash }: CertificateObservation): AssetKey => ({ type: 'ssl', value: sha1Hash });

export const servedCertificate = defineSiteProbe({
  id: 'served-certificate',
  title: 'TLS certificate',
  when: ({ isTls }) => isTls,

  async observe({ port }, { network }): Promise<CertificateObservation> {
    const { socket } = await network.startTls(await network.connect(port));
    const certificate = socket.getPeerX509Certificate();
    if (!certificate) throw new Error('The server sent no certificate');
    return {
      sha1Hash: certificate.fingerprint.replaceAll(':', '').toLowerCase(),
      subject: certificate.subject,
      issuer: certificate.issuer,
      alternativeNames: Array.from(certificate.subjectAltName?.matchAll(/DNS:([^,]+)/g) ?? [], ([, name = '']) => name),
      notValidBefore: new Date(certificate.validFrom).toISOString(),
      notValidAfter: new Date(certificate.validTo).toISOString(),
    };
  },

  interpret: (certificate) => [link('presents', certificateKey(certificate), 'ssl'), noOtherLinks('presents')],
});
