import { defineCheck, type Finding } from '../../check.ts';
import { capture } from '../../evidence/capture.ts';
import { type Failure, isFailure, troubleWith } from '../../probes/web/ask.ts';
import { obstacleIn } from '../../probes/web/challenges.ts';
import { type Page, redirectOf } from '../../probes/web/home-page.ts';
import { origin, type OriginObservation } from '../../probes/web/origin.ts';
import { summaryOf } from '../../probes/web/page-summary.ts';
import { sampleReply } from '../sample-reply.ts';

const isSuccess = ({ status }: Page): boolean => status >= 200 && status < 300;

/** What stays the same from one request to the next, and through a proxy that adds scripts to a page. */
function gistOf(page: Page): string {
  const text = redirectOf(page)?.href ?? summaryOf(page).title ?? page.body.replaceAll(/[\s\d]+/g, '');
  return `${page.status} ${text}`;
}

/** Any server may send port 80 on to HTTPS, and then let only the proxy in there. */
const isUpgrade = (page: Page): boolean => redirectOf(page)?.hostname === new URL(page.url).hostname;

/** Whether a direct reply is the name's own site, and not a refusal or the server's default site. */
function likeness(page: Page, proxied: Page | undefined): Finding['confidence'] {
  // The record leads to a service that is itself behind Cloudflare.
  if ('cf-ray' in page.headers || obstacleIn(page) || isUpgrade(page) || troubleWith(page)) return undefined;
  if (proxied && gistOf(page) === gistOf(proxied)) return 'confirmed';
  if (!isSuccess(page)) return undefined;
  // The proxy showed a login or a challenge in the site's place, or the pages have no titles to tell them apart by.
  const canCompare =
    proxied && isSuccess(proxied) && !obstacleIn(proxied) && (summaryOf(proxied).title ?? summaryOf(page).title);
  return canCompare ? undefined : 'possible';
}

function doubtAbout({ direct, proxied }: OriginObservation): Failure | undefined {
  const [trouble] = direct.flatMap((reply) => (isFailure(reply) ? reply : (troubleWith(reply) ?? [])));
  if (trouble || direct.length > 0) return trouble;
  const isSiteUp = proxied && !isFailure(proxied) && proxied.status < 500;
  return isSiteUp
    ? undefined
    : { couldNotCheck: 'The origin did not answer, and the site was not seen to be up through the proxy' };
}

const titled = (title: string): Page => sampleReply({ body: `<title>${title}</title>` });
const redirect = (location: string): Page => sampleReply({ status: 302, headers: { location } });
const SHOP = titled('Shop');

export const exposedOrigin = defineCheck({
  id: 'exposed-origin',
  name: 'The origin behind the proxy answers the internet directly',
  type: 'other',
  group: 'misconfiguration',
  score: 5.3,
  cwe: 424,
  summary:
    'Whoever learns the server’s address can reach the site without passing Cloudflare, and so without its firewall, rate limits, access rules and DDoS protection.',
  solution:
    'Admit only Cloudflare’s addresses on ports 80 and 443, require Authenticated Origin Pulls, or close the ports and use a Cloudflare Tunnel.',
  references: ['https://developers.cloudflare.com/fundamentals/security/protect-your-origin-server/'],
  reads: origin,
  judge(seen, { asset, target }) {
    if (seen.isFormer) return { supersededBecause: 'The name is no longer proxied to that address.' };
    const proxied = isFailure(seen.proxied) ? undefined : seen.proxied;
    const pages = seen.direct.flatMap((reply) => (isFailure(reply) ? [] : [reply]));
    const same = pages.find((page) => likeness(page, proxied) === 'confirmed');
    const page = same ?? pages.find((one) => likeness(one, proxied));
    if (!page) return doubtAbout(seen) ?? [];
    const answer = `${asset.value} is proxied to ${target}. Asked there for ${page.url}, it answered with status ${page.status}`;
    return [
      {
        evidence: same
          ? `${answer} and the same page as through the proxy.`
          : `${answer}. The proxy gave no page to compare that with, so it may be the server’s default site.`,
        confidence: same ? 'confirmed' : 'possible',
        requests: [page, proxied].flatMap((reply) => (reply ? [capture(reply)] : [])),
      },
    ];
  },
  samples: {
    hit: [
      { seen: { direct: [SHOP], proxied: SHOP } },
      { seen: { direct: [SHOP], proxied: redirect('https://team.cloudflareaccess.com/login') } },
    ],
    miss: [
      { seen: { direct: [], proxied: SHOP } },
      { seen: { direct: [titled('Welcome to nginx!')], proxied: SHOP } },
      { seen: { direct: [sampleReply({ status: 403 }), redirect('https://www.example.com/')], proxied: SHOP } },
      { seen: { direct: [{ ...SHOP, headers: { 'cf-ray': '230b030023ae2822-SJC' } }], proxied: SHOP } },
    ],
  },
});
