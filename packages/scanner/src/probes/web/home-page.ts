import type { HttpClient, Resolver } from '@foreshore/network';
import { kilobytes } from '@foreshore/shared/bytes';
import { messageOf } from '@foreshore/shared/errors';
import { searchablePage } from '@foreshore/shared/scanning/facts';
import type { Site } from '@foreshore/shared/scanning/subject';
import { type Exchange, masked } from '../../evidence/capture.ts';
import { maskSecrets } from '../../evidence/mask.ts';
import { findTokens, type TokenSighting } from '../../evidence/tokens.ts';
import { defineSiteProbe } from '../../probe.ts';
import type { Failure } from './ask.ts';
import { HOSTED_SERVICES } from './hosted-services.ts';
import { summaryOf } from './page-summary.ts';

const MAX_REDIRECTS = 4;

export type Page = Exchange;

export interface HomePage {
  /** The last reply. Secrets are masked in every reply, and so are the values of cookies. */
  page: Page;
  /** The redirects within the site that led to it. */
  redirects: Page[];
  /** Where the last reply points, when that is another site. It is recorded and not followed. */
  leadsTo?: string;
  /** The credentials that were in the page before it was masked. */
  tokens?: TokenSighting[];
  /** The names that the host is an alias of. They are looked up only for a page that reads like an unclaimed site's. */
  aliases?: string[] | Failure;
}

export function redirectOf({ status, headers: { location }, url }: Page): URL | undefined {
  return status >= 300 && status < 400 && location && URL.canParse(location, url) ? new URL(location, url) : undefined;
}

/** Asks for a page as a browser would, and follows its redirects for as long as they stay on the site. */
export async function followWithinSite(http: HttpClient, first: URL): Promise<Pick<HomePage, 'page' | 'redirects'>> {
  const redirects: Page[] = [];
  for (let url = first; ;) {
    const page = await http(url, { maxBytes: kilobytes(256), headers: { Accept: 'text/html,*/*' } });
    const next = redirectOf(page);
    if (next?.origin !== first.origin || redirects.length === MAX_REDIRECTS) return { page, redirects };
    redirects.push(page);
    url = next;
  }
}

async function aliasesOf({ asset }: Site, page: Page, dns: Resolver): Promise<HomePage['aliases']> {
  if (asset.type !== 'domain' || !HOSTED_SERVICES.some(({ unclaimed }) => unclaimed.test(page.body))) return undefined;
  try {
    const { code, records } = await dns.query(asset.value, 'A');
    if (code !== 'NOERROR') return { couldNotCheck: `DNS answered ${code} for ${asset.value}` };
    return records.filter(({ type }) => type === 'CNAME').map(({ content }) => content);
  } catch (error) {
    return { couldNotCheck: messageOf(error) };
  }
}

export const homePage = defineSiteProbe({
  id: 'home-page',
  title: 'Home page',
  when: ({ service }) => service === 'http',
  concurrency: 5,

  async observe(site, { network }): Promise<HomePage> {
    const { page, redirects } = await followWithinSite(network.http, new URL('/', site.origin));
    const next = redirectOf(page);
    return {
      page: masked(page),
      redirects: redirects.map(masked),
      leadsTo: next && next.origin !== site.origin ? maskSecrets(next.href) : undefined,
      tokens: findTokens(page.body),
      aliases: await aliasesOf(site, page, network.dns),
    };
  },

  interpret: ({ page }) => [searchablePage(summaryOf(page))],
});
