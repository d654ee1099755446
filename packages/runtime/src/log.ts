import { codeOf, messageOf } from '@foreshore/shared/errors';
import { type DestinationStream, type Logger, pino } from 'pino';
import type { Settings } from './settings/index.ts';

export type Log = Logger;

const HIDDEN = '[hidden]';
const MOST_CAUSES = 3;

/** Hiding a shorter value would garble ordinary words. In a URL it is hidden all the same. */
const SHORTEST_SECRET = 6;

const SECRET_NAME = /secret|passw|token|authorization|cookie|(^|_|api)key$/i;

const PATTERNS: [RegExp, string][] = [
  // A webhook's secret is its path. Stack frames are file URLs, which have no host and so stay whole.
  [/\b([a-z][a-z\d+]{1,15}:\/\/)(?:[^\s/]*@)?([^\s/?#]+)\S*/gi, '$1$2'],
  [/([?&#][\w.-]{1,50}=)[^\s&]+/g, `$1${HIDDEN}`],
  [/\b(Bearer|Basic) [\w.~+/=-]{8,}/g, `$1 ${HIDDEN}`],
  [/\b(?:fs[ak]_|eyJ|xox[a-z]-)[\w.-]{10,}/g, HIDDEN],
];

function secretsAmong(settings: Settings): string[] {
  return Object.entries(settings)
    .flatMap(([name, value]) => {
      if (typeof value !== 'string') return [];
      if (SECRET_NAME.test(name)) return [value];
      const password = URL.canParse(value) ? new URL(value).password : '';
      return [password, new URLSearchParams(`p=${password.replaceAll('+', '%2B')}`).get('p') ?? ''];
    })
    .filter((secret) => secret.length >= SHORTEST_SECRET);
}

/** Libraries hang whole requests, rows and commands on their errors, so only these fields are kept. */
function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { message: messageOf(error) };
  // Prisma prints a query's arguments above the line that says what went wrong.
  const message = error.name.startsWith('PrismaClient') ? error.message.trim().split('\n').at(-1) : error.message;
  const causes: unknown[] = error instanceof AggregateError ? error.errors : [error.cause].filter(Boolean);
  return {
    type: error.name,
    message,
    code: codeOf(error),
    stack: error.stack?.match(/^ {4}at .*/gm)?.map((frame) => frame.trim()),
    causes:
      causes.length > 0 && depth < MOST_CAUSES
        ? causes.slice(0, MOST_CAUSES).map((cause) => describeError(cause, depth + 1))
        : undefined,
  };
}

/** One line of JSON for each entry. Secrets are taken out of the finished line, so no caller can forget to. */
export function openLog(settings: Settings, destination?: DestinationStream): Log {
  const secrets = secretsAmong(settings);

  function hide(name: string, value: unknown): unknown {
    if (SECRET_NAME.test(name)) return HIDDEN;
    if (typeof value !== 'string') return value;
    const text = secrets.reduce((rest, secret) => rest.replaceAll(secret, HIDDEN), value);
    return PATTERNS.reduce((rest, [pattern, replacement]) => rest.replace(pattern, replacement), text);
  }

  return pino(
    {
      level: settings.LOG_LEVEL,
      base: { pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError },
      hooks: { streamWrite: (line) => `${JSON.stringify(JSON.parse(line), hide)}\n` },
    },
    destination,
  );
}
