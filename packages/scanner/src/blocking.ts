import type { HttpClient } from '@foreshore/network';
import type { Fact } from '@foreshore/shared/scanning/facts';
import type { CheckResult, ScanReport } from '@foreshore/shared/scanning/report';
import type { Probe } from './probe.ts';
import { obstacleIn } from './probes/web/challenges.ts';
import { followWithinSite } from './probes/web/home-page.ts';
import { randomPath } from './probes/web/site-paths.ts';

const BLOCKED: CheckResult = { state: 'unknown', reason: 'The scanner was blocked' };

/** Some firewalls send the visitor to their challenge, and do not show it in the page's place. */
const LEADS_TO_CHALLENGE = /challenge|captcha/i;

interface Watch {
  http: HttpClient;
  /** If the site turns every request away: how, and what its owner can do. */
  blockage(): Promise<string | undefined>;
}

/**
 * Watches one job's requests to a site. If any was turned away, the home page and a made-up path are asked for at the
 * end, which also catches a firewall that began to block halfway.
 */
export function watchForBlocking(http: HttpClient, origin: string): Watch {
  let userAgent: string | undefined;
  let isSuspect = false;
  const obstacleAt = async (path: string): Promise<string | undefined> =>
    obstacleIn((await followWithinSite(http, new URL(path, origin))).page);

  return {
    async http(url, request) {
      const response = await http(url, request);
      userAgent ??= response.requestHeaders['User-Agent'];
      isSuspect ||= obstacleIn(response) !== undefined || LEADS_TO_CHALLENGE.test(response.headers.location ?? '');
      return response;
    },

    async blockage() {
      if (!isSuspect) return undefined;
      const obstacle = await obstacleAt('/').then(
        async (atHome) => atHome && (await obstacleAt(randomPath()).catch(() => atHome)),
        () => 'a refusal or not at all',
      );
      return (
        obstacle &&
        `The scanner was blocked: ${origin} answers with ${obstacle}, whatever it is asked. To have it checked, allow the scanner’s address, or the User-Agent “${userAgent}”, in its firewall or bot protection.`
      );
    },
  };
}

function withoutAbsences(fact: Fact): Fact[] {
  if (fact.kind === 'technologies') return [{ kind: 'technologies', found: fact.found, isComplete: false }];
  return ['noOtherLinks', 'absence', 'page'].includes(fact.kind) ? [] : [fact];
}

/** A firewall's page proves nothing absent, and its own headers and cookies are not the site's. */
export function asBlocked(report: ScanReport, problem: string, { findsWhenBlocked }: Probe): ScanReport {
  const checks = Object.entries(report.checks).map(([id, result]): [string, CheckResult] => [
    id,
    findsWhenBlocked && result.state === 'present' ? result : BLOCKED,
  ]);
  return {
    ...report,
    isBlocked: true,
    problem,
    checks: Object.fromEntries(checks),
    facts: report.facts.flatMap(withoutAbsences),
  };
}
