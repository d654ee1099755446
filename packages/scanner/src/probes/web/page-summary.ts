import type { PageSummary } from '@foreshore/shared/scanning/facts';
import { truncate } from '@foreshore/shared/text';
import type { Exchange } from '../../evidence/capture.ts';
import { elementsOf } from './elements.ts';

const MAX_TEXT = 300;
const MAX_HEADERS = 50;

export const asksForLogin = (page: Exchange): boolean =>
  (page.status === 401 && 'www-authenticate' in page.headers) ||
  (/password/i.test(page.body) &&
    elementsOf(page, 'input').some(({ attributes }) => attributes.type?.toLowerCase() === 'password'));

/** What queries can ask about a page. Its secrets must have been masked. */
export function summaryOf(page: Exchange): PageSummary {
  const title = elementsOf(page, 'title')[0]?.text?.replaceAll(/\s+/g, ' ').trim();
  return {
    url: truncate(page.url, MAX_TEXT),
    status: page.status,
    title: title ? truncate(title, MAX_TEXT) : null,
    headers: Object.entries(page.headers)
      .slice(0, MAX_HEADERS)
      .map(([name, value]) => truncate(`${name}: ${value}`, MAX_TEXT)),
    hasLogin: asksForLogin(page),
  };
}
