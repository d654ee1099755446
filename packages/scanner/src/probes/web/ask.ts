import { performance } from 'node:perf_hooks';
import type { HttpRequest, HttpResponse, ScanNetwork } from '@foreshore/network';
import { kilobytes } from '@foreshore/shared/bytes';
import { messageOf } from '@foreshore/shared/errors';
import { seconds } from '@foreshore/shared/time';
import type { Exchange } from '../../evidence/capture.ts';
import { challengeIn } from './challenges.ts';
import { createPipelineRecord, isMissing, isPlainGet } from './pipelining.ts';

const MOST_AT_ONCE = 4;
/** A further connection costs a handshake, which pays only once the worker sits idle this long for a reply. */
const IDLE_WAIT = seconds(0.02);
const MAX_REFUSALS = 3;
const REQUEST_TIMEOUT = seconds(5);
const MAX_BYTES = kilobytes(64);

/** Why there is no telling. */
export interface Failure {
  couldNotCheck: string;
}

export const isFailure = (value: unknown): value is Failure =>
  typeof value === 'object' && value !== null && 'couldNotCheck' in value;

/** A reply that says nothing of the page: a bot challenge, or one from a server that was unwell, busy, or too slow to finish. */
export function troubleWith(reply: Exchange & { bytes?: Buffer }, maxBytes = MAX_BYTES): Failure | undefined {
  const { status, url, isTruncated, bytes } = reply;
  const challenge = challengeIn(reply);
  if (challenge) return { couldNotCheck: `${url} answered with ${challenge}` };
  if (status === 429 || status >= 500) return { couldNotCheck: `${url} answered with status ${status}` };
  return isTruncated && bytes && bytes.length < maxBytes
    ? { couldNotCheck: `The reply from ${url} broke off` }
    : undefined;
}

export type Ask = (path: string, request?: HttpRequest) => Promise<HttpResponse | Failure>;

interface Limits {
  /** How long the requests that came to nothing may have taken, added up. */
  patience?: number;
  /** How long the others may take by the clock. By default the same. */
  timeAllowed?: number;
}

interface Question {
  path: string;
  request: HttpRequest;
  settle(reply: HttpResponse | Failure): void;
}

/**
 * Asks one site for paths, a few at a time and each only once. It soon gives up on a site that keeps refusing or does
 * not answer, and goes on with one that is merely slow. Time spent keeping to the pace does not count.
 *
 * Most paths are missing, and pipelining shows that cheaply. Any other reply is asked for again alone, so nothing is
 * found on a pipelined reply, and one that came out of order is noticed.
 */
export function createAsker(
  network: ScanNetwork,
  origin: string,
  { patience = seconds(40), timeAllowed = patience }: Limits = {},
): Ask {
  const asked = new Map<string, ReturnType<Ask>>();
  const unsent: Question[] = [];
  const pipelining = createPipelineRecord();
  let senders = 0;
  let mostSenders = 1;
  let wasted = 0;
  let spent = 0;
  let refusals = 0;

  function reasonToStop(): Failure | undefined {
    if (refusals >= MAX_REFUSALS) return { couldNotCheck: `${origin} asked for fewer requests (status 429)` };
    const isTooSlow = wasted >= patience || spent >= timeAllowed;
    return isTooSlow ? { couldNotCheck: `${origin} was too slow to be asked everything` } : undefined;
  }

  async function sendAlone({ path, request }: Question): Promise<HttpResponse | Failure> {
    const stop = reasonToStop();
    if (stop) return stop;
    const began = Date.now();
    const idleBefore = performance.nodeTiming.idleTime;
    try {
      const reply = await network.http(origin + path, { maxBytes: MAX_BYTES, timeout: REQUEST_TIMEOUT, ...request });
      const took = Date.now() - Date.parse(reply.sentAt);
      const hasBrokenOff = reply.isTruncated && reply.bytes.length < (request?.maxBytes ?? MAX_BYTES);
      if (hasBrokenOff) wasted += took;
      else spent += took / mostSenders;
      if (Math.min(took, performance.nodeTiming.idleTime - idleBefore) > IDLE_WAIT) mostSenders = MOST_AT_ONCE;
      if (reply.status === 429) refusals++;
      pipelining.noteAlone(reply);
      return reply;
    } catch (error) {
      mostSenders = MOST_AT_ONCE;
      wasted += Math.min(Date.now() - began, REQUEST_TIMEOUT);
      return { couldNotCheck: `${origin}${path}: ${messageOf(error)}` };
    }
  }

  /** Gives back the questions that it could not settle. */
  async function sendTogether(group: Question[]): Promise<Question[]> {
    const requests = group.map(({ path, request }) => ({
      url: origin + path,
      maxBytes: request.maxBytes ?? MAX_BYTES,
    }));
    const replies = (await network.pipelined(requests).catch(() => undefined)) ?? [];
    const isOfUse = replies.filter(isMissing).length > group.length / 2;
    pipelining.noteGroup(isOfUse);
    if (!isOfUse) return group;
    spent += (replies.at(-1)?.roundTripTime ?? 0) / mostSenders;

    const missing = new Map<Question, HttpResponse>();
    let isConfirmed = true;
    for (const [index, reply] of replies.entries()) {
      const question = group[index] as Question;
      const again = isMissing(reply) ? undefined : await sendAlone(question);
      if (!again) missing.set(question, reply);
      else question.settle(again);
      if (again && (isFailure(again) || again.status !== reply.status)) isConfirmed = false;
    }
    if (!isConfirmed) {
      pipelining.distrust();
      return [...missing.keys()];
    }
    for (const [question, reply] of missing) question.settle(reply);
    return [];
  }

  async function sendNext(): Promise<void> {
    const next = unsent.slice(0, pipelining.isWorthIt && !reasonToStop() ? network.mostPipelined : 1);
    const firstOther = next.findIndex(({ request }) => !isPlainGet(request));
    const group = unsent.splice(0, firstOther === -1 ? next.length : Math.max(1, firstOther));
    for (const question of group.length > 1 ? await sendTogether(group) : group)
      question.settle(await sendAlone(question));
  }

  async function keepSending(): Promise<void> {
    senders++;
    // The questions that are asked together are sent together.
    await Promise.resolve();
    while (unsent.length > 0) {
      const sending = sendNext();
      if (senders < mostSenders) void keepSending();
      await sending;
    }
    senders--;
  }

  return (path, request = {}) => {
    const key = isPlainGet(request) ? path : JSON.stringify([path, request.method ?? 'GET', request.headers ?? {}]);
    const reply = asked.get(key) ?? new Promise((settle) => void unsent.push({ path, request, settle }));
    asked.set(key, reply);
    if (senders < mostSenders && unsent.length > 0) void keepSending();
    return reply;
  };
}
