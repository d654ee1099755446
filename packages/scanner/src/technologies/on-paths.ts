import { uniqueBy } from '@foreshore/shared/collections';
import { obstacleIn } from '../probes/web/challenges.ts';
import { isHtml } from '../probes/web/elements.ts';
import type { PathResponse } from '../probes/web/forms.ts';
import type { HomePage } from '../probes/web/home-page.ts';
import { headerClues, outlineOf, pageClues } from './clues.ts';
import { homeHits } from './home-hits.ts';
import { coreHits, detectedIn, type Hit } from './recognise.ts';
import { type AskedVersions, askVersions, withVersionToAsk } from './versions/product-versions.ts';
import type { Inquiry } from './versions/read.ts';

const MAX_PAGES = 20;

function hitsOn(page: PathResponse, atHome: Hit[]): Hit[] {
  const { hostname, pathname } = new URL(page.url);
  const inPage = isHtml(page) ? pageClues(page.body, outlineOf(page.body, page.url), hostname) : [];
  // A page may repeat the address that it was asked for, and that address is our own guess.
  const clues = inPage.filter(({ place, text }) => place !== 'link' || text.split('?', 1).join() !== pathname);
  return coreHits(
    [...headerClues(page.headers), ...clues],
    atHome.map(({ clue }) => clue),
  );
}

/**
 * What a site's error page, and the pages that checks fetched, add to its home page: versions, and products below the
 * home page that can be asked for theirs. Every missing page is taken to be like the first.
 */
export async function technologiesOnPaths(
  { home, missing, fetched }: { home: HomePage; missing?: PathResponse; fetched: PathResponse[] },
  inquiry: Inquiry,
): Promise<AskedVersions> {
  const atHome = homeHits(home).hits;
  const telling = fetched.filter((page) => page.status !== 404 && page.body !== home.page.body && !obstacleIn(page));
  const pages = uniqueBy(missing ? [missing, ...telling] : telling, ({ body }) => body)
    .slice(0, MAX_PAGES)
    .map((page) => ({ page, hits: hitsOn(page, atHome) }));

  const versioned = detectedIn(pages.flatMap(({ hits }) => hits)).filter(
    ({ name, version }) => version && !atHome.some((hit) => hit.name === name && hit.version === version),
  );
  const known = new Set([...atHome, ...versioned].map(({ name }) => name));
  const below = pages.flatMap(({ page, hits }) =>
    withVersionToAsk(hits.filter(({ name }) => !known.has(name))).map((detected) => ({ detected, shownOn: [page] })),
  );
  const { found, problems } = await askVersions(below, inquiry);
  return { found: [...versioned, ...found], problems };
}
