import { randomBytes } from 'node:crypto';
import type { HttpResponse } from '@foreshore/network';
import { unique } from '@foreshore/shared/collections';
import { type PageSummary, searchablePage } from '@foreshore/shared/scanning/facts';
import type { KnownFor, StandingIssue } from '@foreshore/shared/scanning/known';
import type { Site } from '@foreshore/shared/scanning/subject';
import { minutes } from '@foreshore/shared/time';
import { type Exchange, masked } from '../../evidence/capture.ts';
import { defineSiteProbe, type Probe, type Source } from '../../probe.ts';
import type { Reference } from '../../reference.ts';
import { technologiesOnPaths } from '../../technologies/on-paths.ts';
import { type AskedVersions, factsOfVersions, productVersions } from '../../technologies/versions/product-versions.ts';
import { type Ask, createAsker, type Failure, isFailure, troubleWith } from './ask.ts';
import { dropAsFailure, isDropped, watchForDrops } from './drops.ts';
import { pathOf, urlsOf } from './elements.ts';
import { answerTo, HOME, MISSING, type PathAnswer, type PathQuestion, type PathResponse } from './forms.ts';
import { type HomePage, homePage, redirectOf } from './home-page.ts';
import { CLEAR_LOGINS, likelyLogins, loginsAmong, loginsOn, plainPage } from './logins.ts';
import { asksForLogin, summaryOf } from './page-summary.ts';

const MAX_LINKED_FOLDERS = 2;
const LIMITS = { timeAllowed: minutes(3) };

/** By check id. A check that is absent found nothing, or had no reason to ask. */
export type PathAnswers = Record<string, PathAnswer>;

export interface SitePaths {
  answers: PathAnswers;
  /** The checks that other probes found: a login in clear text on the home page, or a port that needs no login. */
  foundElsewhere?: string[];
  /** What the pages that were fetched say of the site's software. */
  software: AskedVersions;
  /** A page that asks for a login, among those that were fetched. */
  login?: PageSummary;
}

export const sitePaths: Source<Site, SitePaths> = { id: 'site-paths' };

/** The ids of the checks that found something on a site or its port. */
export const foundOn = ({ answers, foundElsewhere = [] }: Pick<SitePaths, 'answers' | 'foundElsewhere'>): string[] => [
  ...Object.entries(answers).flatMap(([id, answer]) => (!isFailure(answer) && answer.length > 0 ? [id] : [])),
  ...foundElsewhere,
];

interface Visit {
  questions: readonly PathQuestion[];
  origin: string;
  earlier: HomePage;
  known: StandingIssue[];
  reference: Reference;
}

/** What is known of a site before any path is asked for. */
interface Survey {
  origin: string;
  home: Exchange;
  missing: HttpResponse | Failure;
  standing: StandingIssue[];
  ask: Ask;
}

export const randomPath = (): string => `/${randomBytes(8).toString('hex')}`;

export const pathsOfIssue = (issues: StandingIssue[], id: string): string[] =>
  issues.filter(({ checkId }) => checkId === id).flatMap(({ paths }) => paths);

const pageOf = (reply: HttpResponse | Failure): HttpResponse | undefined => (isFailure(reply) ? undefined : reply);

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

function replyTo(path: string, { origin, home, missing, ask }: Survey): Promise<PathResponse | Failure> {
  if (path === HOME || path === MISSING) return Promise.resolve(path === HOME ? home : missing);
  if (!path.endsWith('/') || (!isFailure(missing) && redirectOf(missing))) return ask(path);
  // An application in a folder sends its visitors on to its own login page.
  return ask(path).then((reply) => {
    const next = isFailure(reply) ? undefined : redirectOf(reply);
    return next?.href.startsWith(origin + path) ? ask(pathOf(next)) : reply;
  });
}

async function askAll(questions: readonly PathQuestion[], survey: Survey, before: PathAnswers): Promise<PathAnswers> {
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

async function lookAt(
  { questions, origin, earlier, known, reference }: Visit,
  ask: Ask,
  missing: HttpResponse | Failure,
): Promise<SitePaths> {
  const fetched = new Map<string, ReturnType<Ask>>();
  const askAndKeep: Ask = (path) => {
    const reply = ask(path);
    fetched.set(path, reply);
    return reply;
  };
  const survey = { origin, home: earlier.page, missing, standing: known, ask: askAndKeep };
  const loginPaths = [
    ...likelyLogins(earlier.page),
    ...Object.keys(CLEAR_LOGINS).flatMap((id) => pathsOfIssue(known, id)),
  ];
  const [first, loginPages] = await Promise.all([
    askAll(
      questions.filter(({ onlyAfter }) => !onlyAfter),
      survey,
      {},
    ),
    Promise.all(unique(loginPaths).map((path) => replyTo(path, survey))),
  ]);
  const later = await askAll(
    questions.filter(({ onlyAfter }) => onlyAfter),
    survey,
    first,
  );
  const replies = (await Promise.all(fetched.values())).filter(
    (reply): reply is HttpResponse => !isFailure(reply) && !isDropped(reply),
  );
  const login = replies.find(asksForLogin);
  return {
    login: login && summaryOf(masked(login)),
    answers: { ...first, ...later, ...loginsAmong(replies, loginPages), ...plainPage(earlier.page) },
    foundElsewhere: [
      ...loginsOn(earlier.page),
      ...known.filter(({ isOfPort }) => isOfPort).map(({ checkId }) => checkId),
    ],
    software: await technologiesOnPaths(
      { home: earlier, missing: pageOf(missing), fetched: replies },
      { ask, reference },
    ),
  };
}

/** The paths that lead to none of a site's open issues. */
function guessesAmong(questions: readonly PathQuestion[], standing: StandingIssue[]): string[] {
  const ofIssues = questions.filter(({ id }) => standing.some(({ checkId }) => checkId === id));
  const leads = new Set([...standing, ...ofIssues].flatMap(({ paths }) => paths));
  return questions.flatMap(({ paths }) => paths).filter((path) => !leads.has(path));
}

/** The probe that asks for every path that the checks name, once, after learning what a missing page looks like. */
export const pathsProbe = (questions: readonly PathQuestion[]): Probe =>
  defineSiteProbe<SitePaths, KnownFor<'site-paths'>, HomePage>({
    id: sitePaths.id,
    title: 'Exposed files, panels and debug pages',
    after: { probe: homePage },
    waitsFor: productVersions,
    concurrency: 5,
    sendsMany: true,
    // A dead site is given up on in seconds. This leaves room for the gentle pace, which all of an address's sites share.
    timeout: minutes(5),
    findsWhenBlocked: true,

    async observe({ origin }, { network, earlier, known, reference }): Promise<SitePaths> {
      const visit = { questions, origin, earlier, known, reference };
      const ask = createAsker(network, origin, LIMITS);
      const missing = await ask(randomPath());
      if (!isFailure(missing)) return lookAt(visit, ask, missing);

      const [opening, closing] = [randomPath(), randomPath()];
      const guessedUrls = [opening, closing, ...guessesAmong(questions, known)].map((path) => origin + path);
      const watch = watchForDrops(network.http, earlier.page, guessedUrls);
      if (!(await watch.isSteady())) throw new Error(missing.couldNotCheck);
      const askWatched = createAsker({ ...network, http: watch.http }, origin, LIMITS);
      const second = await askWatched(opening);
      if (!isDropped(second)) return lookAt(visit, ask, second);

      const seen = await lookAt(visit, askWatched, second);
      const last = await askWatched(closing);
      if (isDropped(last) && (await watch.isSteady())) return seen;
      // The asker has kept its replies, so they are judged again without being asked for again.
      return lookAt(visit, (path, request) => askWatched(path, request).then(dropAsFailure), dropAsFailure(last));
    },

    interpret({ answers, software, login }) {
      const isComplete = !Object.values(answers).some(isFailure);
      return [
        ...factsOfVersions(software, isComplete),
        ...(login || isComplete ? [searchablePage(login ?? null)] : []),
      ];
    },
  });
