// Some sites hang up on every path that they do not serve, as nginx does for `return 444`. So does a server that is
// failing, or has begun to block the scanner. This tells the two apart.
import {
  Forbidden,
  type HttpClient,
  type HttpResponse,
  isExhaustion,
  isPortClosed,
  isTimeout,
} from '@foreshore/network';
import { messageOf } from '@foreshore/shared/errors';
import type { Exchange } from '../../evidence/capture.ts';
import { type Failure, isFailure, troubleWith } from './ask.ts';
import { obstacleIn } from './challenges.ts';
import { followWithinSite } from './home-page.ts';

/** No server sends this status. */
const DROPPED = 0;

/** The home page is asked for after this many drops, so that a block which ends by itself is noticed too. */
const DROPS_BETWEEN_CONTROLS = 10;

export interface DropWatch {
  /** Gives an empty reply for a dropped request. That proves nothing unless `isSteady` holds after it. */
  http: HttpClient;
  /** Asks for the home page. True if that has answered as it did before, now and each time that it was asked for. */
  isSteady(): Promise<boolean>;
}

export const isDropped = (reply: HttpResponse | Failure): boolean => !isFailure(reply) && reply.status === DROPPED;

export const dropAsFailure = (reply: HttpResponse | Failure): HttpResponse | Failure =>
  isFailure(reply) || !isDropped(reply)
    ? reply
    : { couldNotCheck: `${reply.url} got no reply, and the site may be failing or blocking the scanner` };

/** Over TLS the error is that of the second try, in HTTP/2, so a hang-up has no one kind of error. */
const mayBeHangUp = (error: unknown): boolean =>
  !(error instanceof Forbidden || isTimeout(error) || isPortClosed(error) || isExhaustion(error));

const emptyReply = (url: string): HttpResponse => ({
  url,
  method: 'GET',
  requestHeaders: {},
  sentAt: new Date().toISOString(),
  roundTripTime: 0,
  status: DROPPED,
  headers: {},
  body: '',
  bytes: Buffer.alloc(0),
  isTruncated: false,
});

/**
 * Ask for a made-up path first: only a request that fails as that one did counts as dropped. Nothing is known to be at
 * `guessedUrls`. Any other may be where an issue or a version was seen, and must be dropped twice.
 */
export function watchForDrops(http: HttpClient, home: Exchange, guessedUrls: string[]): DropWatch {
  let usualError: string | undefined;
  let drops = 0;
  let hasFaltered = false;

  const isAsBefore = (page: Exchange): boolean =>
    page.status === home.status && !obstacleIn(page) && !troubleWith(page);

  async function isSteady(): Promise<boolean> {
    if (hasFaltered) return false;
    const again = await followWithinSite(http, new URL('/', home.url)).catch(() => undefined);
    if (!again || !isAsBefore(again.page)) hasFaltered = true;
    return !hasFaltered;
  }

  const send: HttpClient = async (url, request) => {
    try {
      return await http(url, request);
    } catch (error) {
      if (hasFaltered || !mayBeHangUp(error)) throw error;
      usualError ??= messageOf(error);
      if (messageOf(error) !== usualError) throw error;
      if (++drops % DROPS_BETWEEN_CONTROLS === 0) await isSteady();
      return emptyReply(String(url));
    }
  };

  return {
    isSteady,
    async http(url, request) {
      const reply = await send(url, request);
      return isDropped(reply) && !guessedUrls.includes(reply.url) && (await isSteady()) ? send(url, request) : reply;
    },
  };
}
