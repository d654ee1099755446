import type { HttpResponse } from '@foreshore/network';
import type { Scope, Site } from '@foreshore/shared/scanning/subject';
import { RATING_FLOOR, ratingOf } from '@foreshore/shared/severity';
import type { CheckDescription } from '../../check.ts';
import { checks } from '../../checks/index.ts';
import { pathChecks } from '../../checks/paths/index.ts';
import type { CompiledTemplate } from '../../reference.ts';
import type { Match } from '../../templates/run.ts';
import { fits, HOME } from '../web/forms.ts';
import { type HomePage, homePage } from '../web/home-page.ts';

/** Where templates have another word for a check's subject: the word, and the ids of the checks. */
const OTHER_WORDS: [string, RegExp][] = [
  ['takeover', /takeover|unclaimed|dangling/],
  ['headers', /^missing-|^clickjacking$/],
  ['csp', /-csp$/],
  ['hsts', /-hsts$/],
  ['sri', /^script-without-integrity$/],
  ['cookies', /^cookie-/],
  ['default', /^default-web-page$/],
  ['installer', /^unfinished-installer$/],
  ['phpinfo', /^phpinfo-page$/],
];

/** Whether a built-in check reports the fault that a template has matched. */
export type RepeatTest = (template: CompiledTemplate, match: Match<HttpResponse>) => boolean;

const isPanel = ({ id }: CheckDescription): boolean => id.endsWith('-panel');
const withoutQuery = (path: string): string => path.replace(/(?<=.)\?.*/, '');

function hasSameSubject({ id }: CheckDescription, template: CompiledTemplate): boolean {
  const words = new Set([template.id, ...template.tags].join('-').toLowerCase().split(/[-_]/));
  return (
    id.split('-').every((word) => words.has(word)) || OTHER_WORDS.some(([word, ids]) => words.has(word) && ids.test(id))
  );
}

/** The checks that find something on the home page. */
function foundAtHome(site: Site, home: HomePage, scope: Scope): CheckDescription[] {
  const judged = checks
    .filter(({ reads, alsoReads }) => reads.id === homePage.id || alsoReads?.id === homePage.id)
    .filter((check) => {
      const verdict = check.judge(home, site, { ...scope, now: new Date() });
      return Array.isArray(verdict) && verdict.length > 0;
    });
  return [...judged, ...pathChecks.filter(({ paths, match }) => paths.includes(HOME) && fits(match, home.page))];
}

/** The checks that ask this site for the same page, and find something on it. */
function foundAt({ path, response }: Match<HttpResponse>, { page }: HomePage): CheckDescription[] {
  const signs = [page.url, ...Object.entries(page.headers).map((header) => header.join(': ')), page.body].join('\n');
  const isSamePage = (asked: string): boolean =>
    asked === path || (!asked.includes('?') && asked !== HOME && asked === withoutQuery(path));
  return pathChecks.filter(
    ({ paths, match, onlyWhere }) =>
      paths.some(isSamePage) && (onlyWhere?.test(signs) ?? true) && fits(match, response),
  );
}

/**
 * The built-in checks are judged again on what the template saw, so it does not matter which probe ran first. A home
 * page can show many faults, so there the subject must be the same too.
 */
export function builtInFindings(site: Site, home: HomePage, scope: Scope): RepeatTest {
  let atHome: CheckDescription[] | undefined;
  return (template, match) => {
    const { type, score } = template.definition;
    if (type === 'cve') return false;
    atHome ??= foundAtHome(site, home, scope);
    const isHome = match.path === HOME;
    const same = [
      ...atHome.filter((check) => (isHome || isPanel(check)) && hasSameSubject(check, template)),
      ...(isHome ? [] : foundAt(match, home)),
    ];
    // A panel that needs no login is worse than the panel alone.
    return same.some((check) => !isPanel(check) || RATING_FLOOR[ratingOf(score)] <= check.score);
  };
}
