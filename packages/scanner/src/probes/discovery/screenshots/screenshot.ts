import { openBrowserProxy } from '@foreshore/network';
import { again, type Fact, metadata } from '@foreshore/shared/scanning/facts';
import type { KnownFor, Sitting } from '@foreshore/shared/scanning/known';
import type { Site } from '@foreshore/shared/scanning/subject';
import { days, minutes, seconds } from '@foreshore/shared/time';
import { defineSiteProbe, type ProbeContext } from '../../../probe.ts';
import { challengeIn } from '../../web/challenges.ts';
import { type HomePage, homePage } from '../../web/home-page.ts';
import { findBrowser, pagesOpen, withBrowser } from './browser.ts';
import { drawPage } from './draw.ts';
import { routeFor } from './route.ts';

const MAX_PAGES_OPEN = 2;
const PUT_OFF_WHEN_BUSY = seconds(5);

type Picture = Extract<Fact, { kind: 'picture' }>;
type Shot = { picture?: Picture; putOffBy?: number };

/** Gives a JPEG in base64. */
function draw(site: Site, sitting: Sitting, context: ProbeContext<unknown, HomePage>): Promise<string> {
  const { network, earlier, owns, signal } = context;
  const { url, requestHeaders } = earlier.page;
  return withBrowser(context.browser, async (browser) => {
    const proxy = await openBrowserProxy(routeFor({ ...sitting, site, network, owns }));
    try {
      const image = await drawPage(browser, { url, userAgent: requestHeaders['User-Agent'], proxy, signal });
      return image.toString('base64');
    } finally {
      proxy.close();
    }
  });
}

export const screenshot = defineSiteProbe<Shot, KnownFor<'screenshot'>, HomePage>({
  id: 'screenshot',
  title: 'Screenshot',
  after: { probe: homePage, when: ({ page, leadsTo }) => !leadsTo && page.body !== '' && !challengeIn(page) },
  every: days(1),
  concurrency: 1,
  needsMainThread: true,
  timeout: minutes(1),

  // Waiting here would hold the address's lane, which a scan may need, so what cannot start now comes back later.
  async observe(site, context): Promise<Shot> {
    const { sitting, putOffBy } = context.known;
    if (!sitting && !putOffBy) return {};
    findBrowser(context.browser);
    if (!sitting) return { putOffBy };
    if (!sitting.twin && pagesOpen(context.browser) >= MAX_PAGES_OPEN) return { putOffBy: PUT_OFF_WHEN_BUSY };

    const taken = sitting.twin ?? { image: await draw(site, sitting, context), takenAt: new Date().toISOString() };
    return { picture: { kind: 'picture', url: context.earlier.page.url, digest: sitting.digest, ...taken } };
  },

  interpret: ({ picture, putOffBy }, { asset }) => [
    ...(picture ? [picture, metadata('screenshot', { id: asset.id, url: picture.url, takenAt: picture.takenAt })] : []),
    ...(putOffBy ? [again(putOffBy * (1 + 2 * Math.random()))] : []),
  ],
  toStore: ({ picture }) => ({ url: picture?.url ?? null }),
});
