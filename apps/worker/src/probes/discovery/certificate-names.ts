import { canonicalName } from '@foreshore/shared/values/names';
import { link, nameKey } from '../../engine/facts.ts';
import { defineInterpreter } from '../../engine/probe.ts';
import { certificateKey, servedCertificate } from '../services/served-certificate.ts';

export const certificateNames = defineInterpreter({
  reads: servedCertificate,
  interpret: (certificate, _, { owns }) =>
    certificate.alternativeNames
      .flatMap((name) => canonicalName(name) ?? [])
      .filter(owns)
      .map((name) => link('certifies', nameKey(name), 'ssl', { from: certificateKey(certificate) })),
});
