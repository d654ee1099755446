import type { Site } from '@foreshore/shared/scanning/subject';
import { truncate } from '@foreshore/shared/text';
import type { Check, CheckDescription, Sample } from '../../check.ts';
import { capture, type Exchange } from '../../evidence/capture.ts';
import { isFailure } from '../../probes/web/ask.ts';
import { answerTo, MISSING, type PathQuestion } from '../../probes/web/forms.ts';
import { foundOn, type SitePaths, sitePaths } from '../../probes/web/site-paths.ts';
import { sampleReply } from '../sample-reply.ts';

const MAX_REQUESTS = 5;

/** A body, or any other parts of a reply. */
type SampleReply = string | Partial<Exchange>;

export interface WebCheckData extends CheckDescription, PathQuestion {
  /** The checks of tools that have this page built in. Giving such a tool a login closes the page too. */
  partOf?: string[];
  samples: { hit: SampleReply | SampleReply[]; miss: SampleReply | SampleReply[] };
}

export type Answered = Pick<SitePaths, 'answers' | 'foundElsewhere'>;

export type WebCheck = Check<Site, Answered> & PathQuestion & Pick<WebCheckData, 'partOf'>;

function samplesOf(question: PathQuestion, given: SampleReply | SampleReply[]): Sample<Site, Answered>[] {
  return [given].flat().map((parts) => {
    const reply = sampleReply(typeof parts === 'string' ? { body: parts } : parts);
    const withBytes = Object.defineProperty(reply, 'bytes', { value: Buffer.from(reply.body, 'latin1') });
    return { seen: { answers: { [question.id]: answerTo(question, [['/sample', withBytes]]) } } };
  });
}

function describe({ match: { body = [], headers = {} }, keep }: PathQuestion, reply: Exchange): string {
  const [first] = [body].flat();
  const quoted = keep ? reply.body : (first?.exec(reply.body)?.[0] ?? '');
  const lines = [...Object.keys(headers).map((name) => `${name}: ${reply.headers[name]}`), quoted].filter(Boolean);
  return [
    `${reply.url} answered with status ${reply.status}${lines.length > 0 ? ':' : '.'}`,
    ...lines.map((line) => truncate(line, 600)),
  ].join('\n');
}

/** A check that is data: the paths to ask for, and the form that a reply must have. A site has one issue, however many fit. */
export function defineWebCheck({ samples, ...check }: WebCheckData): WebCheck {
  const [path = '', ...otherPaths] = check.paths;
  const place = otherPaths.length > 0 || path === MISSING ? '/' : path.replace(/\?.*/, '');
  return {
    ...check,
    reads: sitePaths,
    judge(seen, { origin }) {
      const answer = seen.answers[check.id] ?? [];
      if (isFailure(answer)) return answer;
      if (answer.length === 0) return [];
      if (foundOn(seen).some((id) => check.partOf?.includes(id)))
        return { supersededBecause: 'The whole tool is open without a login, which is an issue of its own.' };
      const evidence = answer.map((reply) => describe(check, reply)).join('\n\n');
      return [{ location: origin + place, evidence, requests: answer.slice(0, MAX_REQUESTS).map(capture) }];
    },
    samples: { hit: samplesOf(check, samples.hit), miss: samplesOf(check, samples.miss) },
  };
}

/** `defineWebCheck` for a family of checks that share some fields. Any of those can still be given. */
export function webCheckFamily<Shared extends Partial<WebCheckData>>(
  shared: Shared,
): (check: Omit<WebCheckData, keyof Shared> & Partial<WebCheckData>) => WebCheck {
  return (check) => defineWebCheck({ ...shared, ...check } as WebCheckData);
}
