import { randomBytes } from 'node:crypto';
import type { HttpResponse } from '@foreshore/network';
import { unique } from '@foreshore/shared/collections';
import { type PageSummary, searchablePage } from '@foreshore/shared/scanning/facts';
import type { KnownFor, StandingIssue } from '@foreshore/shared/scanning/known';
import type { Site } from '@foreshore/shared/scanning/subject';
import { minutes } from '@foreshore/shared/time';
import { masked } from '../../evidence/capture.ts';
import { defineSiteProbe, type Probe, type Source } from '../../probe.ts';
import type { Reference } from '../../reference.ts';
import { technologiesOnPaths } from '../../technologies/on-paths.ts';
import { type AskedVersions, factsOfVersions, productVersions } from '../../technologies/versions/product-versions.ts';
import { type Ask, createAsker, type Failure, isFailure } from './ask.ts';
import { dropAsFailure, isDropped, watchForDrops } from './drops.ts';
import type { PathQuestion } from './forms.ts';
import { type HomePage, homePage } from './home-page.ts';
import { CLEAR_LOGINS, likelyLogins, loginsAmong, loginsOn, plainPage } from './logins.ts';
import { asksForLogin, summaryOf } from './page-summary.ts';
import { askAll, guessesAmong, pageOf, type PathAnswers, pathsOfIssue, replyTo } from './path-questions.ts';

const LIMITS = { timeAllowed: minutes(3) };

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

export const randomPath = (): string => `/${randomBytes(8).toString('hex')}`;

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
