import type { HttpResponse } from '@foreshore/network';
import { kilobytes } from '@foreshore/shared/bytes';
import { defineSiteProbe } from '../../engine/probe.ts';

const MAX_REDIRECTS = 4;

export type Page = Omit<HttpResponse, 'bytes'>;

export interface HomePage {
  /** The last reply. */
  page: Page;
  /** The redirects within the site that led to it. */
  redirects: Page[];
  /** Where the last reply points, when that is another site. It is recorded and not followed. */
  leadsTo?: string;
}

export function redirectOf({ status, headers: { location }, url }: Page): URL | undefined {
  return status >= 300 && status < 400 && location && URL.canParse(location, url) ? new URL(location, url) : undefined;
}

export const homePage = defineSiteProbe({
  id: 'home-page',
  title: 'Home page',
  when: ({ service }) => service === 'http',

  async observe({ origin }, { network }): Promise<HomePage> {
    const redirects: Page[] = [];
    for (let url = new URL('/', origin); ;) {
      const page = await network.http(url, { maxBytes: kilobytes(256), headers: { Accept: 'text/html,*/*' } });
      const next = redirectOf(page);
      if (next?.origin !== origin) return { page, redirects, leadsTo: next?.href };
      if (redirects.length === MAX_REDIRECTS) return { page, redirects };
      redirects.push(page);
      url = next;
    }
  },
});
