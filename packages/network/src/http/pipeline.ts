import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { Client, type Dispatcher } from 'undici';
import { type BodyReader, createBodyReader } from './body.ts';
import { joinHeaders, MAX_PADDING, type Message, type RawResponse } from './exchange.ts';

/** Made once, since the stack of an error costs more than a request. */
const DONE = new Error('The connection goes back to its pool');

interface Pipeline {
  client: Client;
  /** Stands in for the socket, which stays with its pool. */
  wire: Duplex;
}

/** Kept for as long as the connection, since making a client costs more than several requests. */
const pipelines = new WeakMap<Socket, Pipeline>();

function openPipeline(socket: Socket, { host }: URL): Pipeline {
  const unsent: string[] = [];
  const wire = new Duplex({
    decodeStrings: false,
    read() {},
    write(head: string, _, done) {
      if (unsent.push(head) === 1) queueMicrotask(() => socket.write(unsent.splice(0).join(''), 'latin1'));
      done();
    },
  });
  const client = new Client(`http://${host}`, {
    pipelining: Number.MAX_SAFE_INTEGER,
    headersTimeout: 0,
    bodyTimeout: 0,
    connect: (_, connected) =>
      wire.destroyed ? connected(DONE, null) : queueMicrotask(() => connected(null, wire as Socket)),
  });
  socket.once('close', () => void client.destroy(DONE));
  pipelines.set(socket, { client, wire });
  return { client, wire };
}

/**
 * Sends GET requests on one connection without waiting for each response. It gives all the responses, or none if the server
 * does anything unusual. Undici's strict parser is right here, since the caller then asks for each in the ordinary way.
 */
export function exchangeTogether(
  socket: Socket,
  requests: { url: URL; maxBytes: number }[],
  { headers, timeout }: Pick<Message, 'headers'> & { timeout: number },
): Promise<RawResponse[] | undefined> {
  return new Promise((resolve) => {
    const [first] = requests;
    if (!first) return resolve([]);
    const kept = pipelines.get(socket);
    const { client, wire } = kept && !kept.wire.destroyed ? kept : openPipeline(socket, first.url);
    const began = Date.now();
    const responses: RawResponse[] = [];
    let room = requests.reduce((sum, { maxBytes }) => sum + maxBytes, MAX_PADDING);
    // Each response must both end, and be decoded.
    let awaited = 2 * requests.length;

    function finish(given?: RawResponse[]): void {
      clearTimeout(timer);
      socket.off('data', onData).off('close', giveUp);
      resolve(given);
    }
    const giveUp = (): void => finish();

    function progress(): void {
      // Undici ends the connection if more follows the last response, and then the others may be out of step too.
      if (--awaited === 0) queueMicrotask(() => finish(wire.destroyed ? undefined : responses));
    }

    function onData(bytes: Buffer): void {
      room -= bytes.length;
      if (room < 0) giveUp();
      else wire.push(bytes);
    }

    function handlerFor(index: number, maxBytes: number): Dispatcher.DispatchHandler {
      let reader: BodyReader | undefined;
      return {
        onRequestStart() {},
        onResponseStart(_, status, given) {
          if (status < 200) return;
          const joined = joinHeaders(given);
          const roundTripTime = Date.now() - began;
          reader = createBodyReader(joined['content-encoding'], maxBytes, ({ bytes, isTruncated }) => {
            responses[index] = { status, headers: joined, roundTripTime, bytes, isTruncated, isReusable: true };
            progress();
          });
        },
        onResponseData: (_, bytes) => reader?.write(bytes),
        onResponseEnd() {
          reader?.end(true);
          progress();
        },
        onResponseError: giveUp,
      };
    }

    const timer = setTimeout(giveUp, timeout);
    socket.on('data', onData).on('close', giveUp);
    for (const [index, { url, maxBytes }] of requests.entries())
      client.dispatch(
        { method: 'GET', path: url.pathname + url.search, headers, blocking: false },
        handlerFor(index, maxBytes),
      );
  });
}
