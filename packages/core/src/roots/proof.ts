import type { Grant, HttpClient, Network } from '@foreshore/network';
import { kilobytes } from '@foreshore/shared/bytes';
import { messageOf } from '@foreshore/shared/errors';
import type { Proof } from '@foreshore/shared/ownership';
import { seconds } from '@foreshore/shared/time';

const MAX_REDIRECTS = 3;
const MAX_ADDRESSES = 3;

/** `failed` means that the proof is not there, `error` that it could not be looked for. */
export type Verdict = { status: 'verified' } | { status: 'failed' | 'error'; problem: string };

interface Claim {
  domain: string;
  proof: Proof;
  method: string | null;
  mayScanAllowedNetworks: boolean;
}

async function lookForFile(http: HttpClient, start: URL, content: string): Promise<Verdict> {
  let url = start;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const { status, headers, body } = await http(url, { maxBytes: kilobytes(4), timeout: seconds(5) });
    if (status === 200 && body.trim() === content) return { status: 'verified' };
    if (status === 200) return { status: 'failed', problem: `${url.href} does not hold the expected text.` };
    if (!headers.location) return { status: 'failed', problem: `${url.href} answered with status ${status}.` };
    url = new URL(headers.location, url);
    if (url.hostname !== start.hostname) {
      return {
        status: 'failed',
        problem: `${start.href} redirects to ${url.hostname}. Serve the file from ${start.hostname} itself.`,
      };
    }
  }
  return { status: 'failed', problem: `${start.href} redirects too many times.` };
}

const asError = (error: unknown): Verdict => ({ status: 'error', problem: `${messageOf(error)}.` });

async function byFile(network: Network, grant: Grant, { domain, proof }: Claim): Promise<Verdict> {
  const addresses = await network.open(grant).dns.addresses(domain);
  const attempts = addresses.slice(0, MAX_ADDRESSES).flatMap((address) => {
    const { http } = network.open({ ...grant, target: { address, name: domain, ports: 'web' } });
    return ['https', 'http'].map((scheme) =>
      lookForFile(http, new URL(`${scheme}://${domain}/${proof.file.name}`), proof.file.content).catch(asError),
    );
  });
  const verdicts = await Promise.all(attempts);
  const best = ['verified', 'failed', 'error'].flatMap((wanted) => verdicts.filter(({ status }) => status === wanted));
  return best[0] ?? { status: 'failed', problem: `${domain} has no address to fetch the file from.` };
}

async function byDns(network: Network, grant: Grant, { domain, proof }: Claim): Promise<Verdict> {
  const texts = await network.open(grant).dns.lookup(domain, 'TXT');
  if (texts.some((text) => text.trim().replaceAll('"', '') === proof.dnsRecord)) return { status: 'verified' };
  return {
    status: 'failed',
    problem: `${domain} has no TXT record with the expected value. A new record can take up to 48 hours to appear.`,
  };
}

/** The only contact with a domain before it is verified. */
export async function checkProof(network: Network, claim: Claim): Promise<Verdict> {
  const run = new AbortController();
  const grant: Grant = { mayScanAllowedNetworks: claim.mayScanAllowedNetworks, pace: 'gentle', signal: run.signal };
  return (claim.method === 'file' ? byFile : byDns)(network, grant, claim)
    .catch(asError)
    .finally(() => run.abort());
}
