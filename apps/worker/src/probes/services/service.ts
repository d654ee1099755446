import { isPortClosed, type ScanNetwork } from '@foreshore/network';
import { kilobytes } from '@foreshore/shared/bytes';
import { seconds } from '@foreshore/shared/time';
import { formatEndpoint } from '@foreshore/shared/values/addresses';
import { metadata } from '../../engine/facts.ts';
import { definePortProbe } from '../../engine/probe.ts';
import type { PortSubject } from '../../engine/subject.ts';

const GREETINGS = { ssh: /^SSH-\d/, smtp: /^220[ -].*SMTP/, ftp: /^220[ -]/, imap: /^\* OK/, pop3: /^\+OK/ };

export interface ServiceObservation {
  /** What it speaks, inside TLS if it has that. Null when that is not known. */
  service: string | null;
  isTls: boolean;
  /** Its greeting, or the part of its answer that names the software. */
  banner: string;
  /** For HTTP: the reply to a request for `/` with no name. */
  http?: { status: number; headers: Record<string, string>; body: string };
  /** The software, where the protocol itself states it. */
  software?: { name: string; version?: string };
}

async function asHttp(network: ScanNetwork, endpoint: PortSubject, isTls: boolean): Promise<ServiceObservation> {
  const url = `${isTls ? 'https' : 'http'}://${formatEndpoint(endpoint)}/`;
  const { status, headers, body } = await network.http(url, { maxBytes: kilobytes(16), timeout: seconds(3) });
  return { service: 'http', isTls, banner: headers.server ?? '', http: { status, headers, body } };
}

export const service = definePortProbe({
  id: 'service',
  title: 'Service identification',

  async observe(endpoint, { network }): Promise<ServiceObservation> {
    const connection = await network.connect(endpoint.port);
    const banner = (await connection.read({ timeout: seconds(0.3), maxBytes: kilobytes(2) })).toString();
    connection.close();
    if (banner) {
      return {
        service: Object.entries(GREETINGS).find(([, pattern]) => pattern.test(banner))?.[0] ?? null,
        isTls: false,
        banner,
      };
    }
    return asHttp(network, endpoint, true)
      .catch(() => asHttp(network, endpoint, false))
      .catch((error: unknown) => {
        if (isPortClosed(error)) throw error;
        return { service: null, isTls: false, banner: '' };
      });
  },

  interpret: ({ service: name, isTls, banner, http }) => [
    metadata('port', {
      protocol: 'tcp',
      isOpen: true,
      service: name,
      isTls,
      extraInfo: { server: http?.headers.server, data: banner },
    }),
  ],
});
