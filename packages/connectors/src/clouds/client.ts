import { setTimeout as delay } from 'node:timers/promises';
import type { Fetch } from '@foreshore/network';
import { minutes } from '@foreshore/shared/time';
import pLimit from 'p-limit';
import type { z } from 'zod';
import { type ServiceResponse, request, ServiceError } from '../http/index.ts';

const AT_ONCE = 8;
const FIRST_WAIT_MS = 200;
const LONGEST_WAIT = minutes(1);
const MAX_PAGES = 2000;

/** What a page's size is divided by, in turn, while its reply is too long. Each divides the next, so numbered pages line up. */
const DIVISORS = [1, 5, 25];

/** AWS says so with a 400, and Google at times with a 403. */
const THROTTLED = /Throttl|RequestLimitExceeded|PriorRequestNotComplete|rateLimitExceeded|RATE_LIMIT_EXCEEDED/;

export interface Terms {
  fetch: Fetch;
  signal: AbortSignal;
  /** Someone is waiting to hear whether the credentials work: each call is made once, and no list is read to its end. */
  isTrial: boolean;
}

/** The credentials are good, but lack something. */
export class Denied extends ServiceError {
  readonly missing: string;

  constructor(message: string, missing: string) {
    super(message, { isFinal: true });
    this.missing = missing;
  }
}

/** The credentials are no good. */
export const refused = (message: string): ServiceError => new ServiceError(message, { isFinal: true, isRevoked: true });

export interface Client {
  /** Tries again after a rate limit, a server's fault or a broken connection. */
  send(url: string, init: Parameters<typeof request>[2]): Promise<ServiceResponse>;
  /** `read` passes its usual page size through `fit`, which makes it smaller once a reply has been too long. */
  pages<Page, Token = string>(
    read: (token: Token | undefined, fit: (usualSize: number) => number) => Promise<Page>,
    next: (page: Page) => Token | null | undefined,
  ): AsyncGenerator<Page>;
  /** Waits, unless the time to read is up. */
  pause(duration: number): Promise<void>;
  /** All of them, or in a trial the first. */
  some<Item>(items: Item[]): Item[];
}

const isPassing = ({ status, text }: ServiceResponse): boolean =>
  status === 429 || status >= 500 || (status >= 400 && THROTTLED.test(text));

const isTooLong = (error: unknown): boolean => error instanceof ServiceError && error.circumstances.isTooLong === true;

export function openClient({ fetch, signal, isTrial }: Terms): Client {
  const limit = pLimit(AT_ONCE);
  const tries = isTrial ? 1 : 5;
  const pause = (duration: number): Promise<void> => delay(duration, undefined, { signal }).catch(() => {});

  return {
    send: (url, init) =>
      limit(async () => {
        for (let attempt = 1; ; attempt++) {
          if (signal.aborted) throw new ServiceError('There was no time left to read it');
          const reply = await request(fetch, url, init).catch((error: unknown) => {
            if (attempt === tries || isTooLong(error)) throw error;
          });
          if (reply && (attempt === tries || !isPassing(reply))) return reply;
          const wait = reply?.retryAfter ?? FIRST_WAIT_MS * 2 ** (attempt - 1);
          await pause(Math.min(wait, LONGEST_WAIT));
        }
      }),

    async *pages(read, next) {
      const asked = new Set<string>();
      const divisors = [...DIVISORS];
      const readFitting = (token: Parameters<typeof read>[0]): ReturnType<typeof read> =>
        read(token, (usualSize) => usualSize / (divisors[0] ?? 1)).catch((error: unknown) => {
          if (!isTooLong(error) || divisors.length === 1) throw error;
          divisors.shift();
          return readFitting(token);
        });
      for (let token: Parameters<typeof read>[0]; ;) {
        const page = await readFitting(token);
        yield page;
        token = next(page) ?? undefined;
        if (!token || isTrial) return;
        const text = JSON.stringify(token);
        if (asked.has(text) || asked.size >= MAX_PAGES) throw new ServiceError('Its list of pages does not end');
        asked.add(text);
      }
    },

    pause,
    some: (items) => (isTrial ? items.slice(0, 1) : items),
  };
}

/** A reply that cannot be read must never pass for an empty list, which would release every address. */
export function readAs<T>(schema: z.ZodType<T>, body: unknown, sender: string): T {
  const read = schema.safeParse(body);
  if (read.success) return read.data;
  const path = read.error.issues[0]?.path.join('.');
  throw new ServiceError(`The reply of ${sender} is not in the expected form${path ? ` at ${path}` : ''}`);
}
