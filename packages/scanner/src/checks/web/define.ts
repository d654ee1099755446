import type { Site } from '@foreshore/shared/scanning/subject';
import type { Check, CheckDescription, Sample } from '../../check.ts';
import { capture, type Exchange } from '../../evidence/capture.ts';
import { troubleWith } from '../../probes/web/ask.ts';
import { isHtml } from '../../probes/web/elements.ts';
import { type HomePage, homePage } from '../../probes/web/home-page.ts';
import { sampleReply } from '../sample-reply.ts';

/** A home page. One whose `url` starts with `http:` is taken to be on a site without TLS. */
type PageSample = Partial<Exchange>;

export interface PageCheckData extends CheckDescription {
  needsTls?: boolean;
  /** Only a page that a browser shows: HTML, with status 200. */
  isForDocuments?: boolean;
  /** What is wrong, if anything, in words that follow the page's address. */
  fault(page: Exchange, context: { site: Site; replies: Exchange[]; home: HomePage }): string | false | undefined;
  samples: { hit: PageSample[]; miss: PageSample[] };
}

export const PLAIN_URL = 'http://www.example.com/';

function toSample(parts: PageSample): Sample<Site, HomePage> {
  const page = sampleReply({ ...parts, body: `<!doctype html>${parts.body ?? ''}` });
  const { origin, protocol } = new URL(page.url);
  return { seen: { page, redirects: [] }, subject: { origin, isTls: protocol === 'https:' } };
}

/** A check of a site's home page, which costs no request of its own. */
export function definePageCheck(data: PageCheckData): Check<Site, HomePage> {
  const { samples, ...check } = data;
  return {
    ...check,
    reads: homePage,
    judge(home, site) {
      const { page } = home;
      if (data.needsTls && !site.isTls) return [];
      const trouble = troubleWith(page);
      if (trouble) return trouble;
      if (data.isForDocuments && (page.status !== 200 || !isHtml(page))) return [];

      const fault = data.fault(page, { site, home, replies: [...home.redirects, page] });
      if (!fault) return [];
      const requests = [...home.redirects, page].map((reply) => capture({ ...reply, body: reply.body.slice(0, 500) }));
      return [{ location: site.origin, evidence: `${page.url} ${fault}`, requests }];
    },
    samples: { hit: samples.hit.map(toSample), miss: samples.miss.map(toSample) },
  };
}

/** The first few, for evidence. Empty when there are none. */
export const listed = (items: string[]): string => [...new Set(items)].slice(0, 5).join(', ');
