import { isPortClosed, isTimeout, type ScanNetwork } from '@foreshore/network';
import type { AssetKey } from '@foreshore/shared/graph';
import { type Fact, link, metadata, noOtherLinks } from '@foreshore/shared/scanning/facts';
import type { Site } from '@foreshore/shared/scanning/subject';
import {
  type CertificateDetails,
  type SslCertificate,
  sslCertificateMetadata,
  sslStatusOf,
} from '@foreshore/shared/schemas/tls';
import { seconds } from '@foreshore/shared/time';
import { defineSiteProbe } from '../../probe.ts';
import { type Line, lineTo } from './line.ts';
import { parseCertificate } from './tls/certificate.ts';
import { TLS12 } from './tls/client-hello.ts';
import { shakeHands } from './tls/handshake.ts';
import { findMissingIssuer, type MissingIssuer, NO_ISSUER } from './tls/missing-issuer.ts';
import { askAsOtherClients } from './tls/other-clients.ts';
import { revocationOf } from './tls/revocation.ts';
import { isUpgradable, readyForTls } from './tls/start-tls.ts';
import { fullOffer, greeter } from './tls/survey.ts';
import { parsed } from './wire/bytes.ts';

const MAX_CHAIN = 8;
const TIME_FOR_OTHER_CLIENTS = seconds(5);

/** Here `subject` and `issuer` have one attribute on each line. */
export interface ServedCertificate extends SslCertificate {
  missingIssuer?: MissingIssuer;
}

export interface CertificateObservation extends ServedCertificate {
  /** What clients get that cannot use this one's kind of key. Its chain is not verified. */
  second?: ServedCertificate;
  /** The protocols and ciphers under this name may have faults that the port's own survey does not show. */
  needsSurvey?: boolean;
}

/** A shared address has no port of the customer's. Its sites' targets are bare ports. */
export const isOnSharedAddress = ({ target, port }: Site): boolean => target === String(port);

export const certificateKey = ({ sha1Hash }: Pick<CertificateObservation, 'sha1Hash'>): AssetKey => ({
  type: 'ssl',
  value: sha1Hash,
});

type Served = { chain: Buffer[] } & Pick<SslCertificate, 'isTrusted' | 'trustProblem'>;

async function fetchChain(line: Line): Promise<Served> {
  try {
    const { chain, trustProblem } = await shakeHands(line, {});
    return { chain, trustProblem, isTrusted: trustProblem === null };
  } catch (error) {
    if (isPortClosed(error) || isTimeout(error)) throw error;
    // A server too old for Node, or one that wants a client's certificate, still shows its own in its first answer.
    const chain = (await greeter(line, line.name)(fullOffer(TLS12)))?.hello?.certificates;
    if (!chain?.length) throw error;
    return { chain: chain, trustProblem: null, isTrusted: null };
  }
}

async function examine(network: ScanNetwork, { chain, ...trust }: Served, realm: string): Promise<ServedCertificate> {
  const [own, ...above] = chain.slice(0, MAX_CHAIN);
  if (!own) throw new Error('The server sent no certificate');
  const leaf = parseCertificate(own);
  const issuers = above.flatMap((der) => parsed(() => parseCertificate(der)) ?? []);
  const { missingIssuer, fetched = [] } = NO_ISSUER.has(trust.trustProblem)
    ? await findMissingIssuer(network, [leaf, ...issuers], realm)
    : {};
  const revocation = await revocationOf(network, [leaf, ...issuers, ...fetched], realm);
  const certificate = { ...leaf.details, ...trust, ...revocation, chain: issuers.map(({ details }) => details) };
  return { ...certificate, missingIssuer, status: sslStatusOf(certificate, new Date()) };
}

const withNamesOnOneLine = <T extends CertificateDetails>(certificate: T): T => ({
  ...certificate,
  subject: certificate.subject.replaceAll('\n', ', '),
  issuer: certificate.issuer.replaceAll('\n', ', '),
});

const factsOn = (certificate: ServedCertificate): Fact[] => [
  link('presents', certificateKey(certificate), 'ssl'),
  metadata(
    'sslCertificate',
    // Parsing leaves out what only the checks need.
    sslCertificateMetadata.parse({
      ...withNamesOnOneLine(certificate),
      chain: certificate.chain.map(withNamesOnOneLine),
    }),
    certificateKey(certificate),
  ),
];

export const servedCertificate = defineSiteProbe({
  id: 'served-certificate',
  title: 'TLS certificate',
  when: ({ isTls, service }) => isTls || isUpgradable(service),
  // Handshakes are costly. A few at a time leave the processor to the requests, which have a pace to keep up with.
  concurrency: 2,

  async observe(site, { network, root }): Promise<CertificateObservation> {
    const name = site.asset.type === 'domain' ? site.host : undefined;
    const line = readyForTls(lineTo(network, site.port, { name }), site);
    const first = await examine(network, await fetchChain(line), root.value);
    // Each hello after STARTTLS costs a whole conversation, and mail servers count those against a client.
    if (!site.isTls) return first;

    const greet = greeter(line, name, Date.now() + TIME_FOR_OTHER_CLIENTS);
    const { acceptsWeak, secondChain: chain } = await askAsOtherClients(greet, first.publicKey.algorithm);
    const [leaf] = chain;
    const isAnother = leaf && parsed(() => parseCertificate(leaf).details.sha1Hash !== first.sha1Hash);
    return {
      ...first,
      second: isAnother
        ? await examine(network, { chain, isTrusted: null, trustProblem: null }, root.value)
        : undefined,
      needsSurvey: isOnSharedAddress(site) || (acceptsWeak && name !== undefined),
    };
  },

  interpret: (seen) => [...factsOn(seen), ...(seen.second ? factsOn(seen.second) : []), noOtherLinks('presents')],
});
