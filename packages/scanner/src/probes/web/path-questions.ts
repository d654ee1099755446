import type { HttpResponse } from '@foreshore/network';
import { unique } from '@foreshore/shared/collections';
import type { StandingIssue } from '@foreshore/shared/scanning/known';
import type { Exchange } from '../../evidence/capture.ts';
import { type Ask, type Failure, isFailure, troubleWith } from './ask.ts';
import { pathOf, urlsOf } from './elements.ts';
import { answerTo, HOME, MISSING, type PathAnswer, type PathQuestion, type PathResponse } from './forms.ts';
import { redirectOf } from './home-page.ts';

const MAX_LINKED_FOLDERS = 2;

/** By check id. A check that is absent found nothing, or had no reason to ask. */
export type PathAnswers = Record<string, PathAnswer>;

/** What is known of a site before any path is asked for. */
interface Survey {
  origin: string;
  home: Exchange;
  missing: HttpResponse | Failure;
  standing: StandingIssue[];
  ask: Ask;
}

export const pathsOfIssue = (issues: StandingIssue[], id: string): string[] =>
  issues.filter(({ checkId }) => checkId === id).flatMap(({ paths }) => paths);

export const pageOf = (reply: HttpResponse | Failure): HttpResponse | undefined =>
  isFailure(reply) ? undefined : reply;

function headerLines({ headers }: Exchange): string {
  return Object.entries(headers)
    .map(([name, value]) => `${name}: ${value}\n`)
    .join('');
}

function linkedFolders({ home, origin }: Survey): string[] {
  const folders = urlsOf(home, 'a', 'img', 'link', 'script')
    .filter((url) => url.origin === origin && /\.(?!html?$|php$|aspx?$)\w+$/.test(url.pathname))
    .map(({ pathname }) => pathname.replace(/[^/]*$/, ''));
  return unique(folders.filter((folder) => folder !== HOME)).slice(0, MAX_LINKED_FOLDERS);
}

export function replyTo(path: string, { origin, home, missing, ask }: Survey): Promise<PathResponse | Failure> {
  if (path === HOME || path === MISSING) return Promise.resolve(path === HOME ? home : missing);
  if (!path.endsWith('/') || (!isFailure(missing) && redirectOf(missing))) return ask(path);
  // An application in a folder sends its visitors on to its own login page.
  return ask(path).then((reply) => {
    const next = isFailure(reply) ? undefined : redirectOf(reply);
    return next?.href.startsWith(origin + path) ? ask(pathOf(next)) : reply;
  });
}

export async function askAll(
  questions: readonly PathQuestion[],
  survey: Survey,
  before: PathAnswers,
): Promise<PathAnswers> {
  const { origin, home, standing } = survey;
  const missing = pageOf(survey.missing);
  const signs = (missing ? [home, missing] : [home])
    .map((page) => `${page.url}\n${headerLines(page)}\n${page.body}`)
    .join('\n');
  const leavesSite = (page: Exchange): boolean => (redirectOf(page)?.origin ?? origin) !== origin;
  const sendsAllAway = leavesSite(home) && missing !== undefined && leavesSite(missing);
  const trouble = troubleWith(home) ?? (isFailure(survey.missing) && survey.missing);
  const isStanding = (id: string): boolean => standing.some(({ checkId }) => checkId === id);

  /** Whether there is reason to ask, which cannot be told while the page that would give it is failing. */
  function reasonFor({ id, onlyWhere, onlyAfter, despiteRedirects }: PathQuestion): boolean | Failure {
    if (isStanding(id)) return true;
    if (onlyAfter) return isFailure(before[onlyAfter]) ? before[onlyAfter] : onlyAfter in before;
    if (sendsAllAway && !despiteRedirects) return false;
    return !onlyWhere || onlyWhere.test(signs) || trouble;
  }

  function pathsFor({ id, paths, inLinkedFolders }: PathQuestion): string[] {
    return inLinkedFolders ? unique([...paths, ...pathsOfIssue(standing, id), ...linkedFolders(survey)]) : paths;
  }

  const answers: PathAnswers = {};
  const urgent: PathQuestion[] = [];
  const others: PathQuestion[] = [];
  for (const question of questions) {
    const reason = reasonFor(question);
    if (isFailure(reason)) answers[question.id] = reason;
    // Should time run out, the site's open issues and its own product's checks have been asked.
    else if (reason) (question.onlyWhere || isStanding(question.id) ? urgent : others).push(question);
  }

  const asked = [...urgent, ...others];
  const paths = unique(asked.flatMap(pathsFor));
  const replies = await Promise.all(paths.map((path) => replyTo(path, survey)));
  for (const question of asked) {
    const own = pathsFor(question).map(
      (path) => [path, replies[paths.indexOf(path)] as PathResponse | Failure] as const,
    );
    const answer = answerTo(question, own, missing);
    if (isFailure(answer) || answer.length > 0) answers[question.id] = answer;
  }
  return answers;
}

/** The paths that lead to none of a site's open issues. */
export function guessesAmong(questions: readonly PathQuestion[], standing: StandingIssue[]): string[] {
  const ofIssues = questions.filter(({ id }) => standing.some(({ checkId }) => checkId === id));
  const leads = new Set([...standing, ...ofIssues].flatMap(({ paths }) => paths));
  return questions.flatMap(({ paths }) => paths).filter((path) => !leads.has(path));
}
