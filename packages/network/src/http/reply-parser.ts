import { kilobytes } from '@foreshore/shared/bytes';

/** For the heads of a reply together, for the line before a chunk, and for the trailer. */
const MAX_TEXT = kilobytes(64);
const LINE_FEED = 10;
const STATUS_LINE = /^HTTP\/(\d\.\d) +(\d{3})(?: |$)/;

export interface ReplyHead {
  status: number;
  /** Names in lower case. Repeated headers are joined by a comma, and `set-cookie` by a line break. */
  headers: Record<string, string>;
}

interface Listener {
  onHead(head: ReplyHead): void;
  onBody(bytes: Buffer): void;
  /** The reply is whole. `isReusable` says whether its connection can carry another request. */
  onEnd(isReusable: boolean): void;
}

export interface ReplyParser {
  /** Throws on what is not HTTP. */
  write(bytes: Buffer): void;
  /** Tells it that the server has closed the connection, which is how a body with no stated length ends. */
  end(): void;
}

function headersOf(lines: string[]): Record<string, string> {
  const headers = new Map<string, string>();
  let name = '';
  for (const line of lines) {
    const isFolded = line[0] === ' ' || line[0] === '\t';
    const colon = isFolded ? -1 : line.indexOf(':');
    if (!isFolded) name = line.slice(0, Math.max(colon, 0)).trimEnd().toLowerCase();
    if (name === '') continue;
    const [earlier, value] = [headers.get(name), line.slice(colon + 1).trim()];
    const separator = name === 'set-cookie' ? '\n' : ', ';
    headers.set(name, earlier === undefined ? value : earlier + (isFolded ? ' ' : separator) + value);
  }
  return Object.fromEntries(headers);
}

/** A length that is missing or makes no sense leaves the end to the server. */
function lengthOf({ headers }: ReplyHead): number {
  const [, length] = /^(\d{1,15})(?:, \1)*$/.exec(headers['content-length'] ?? '') ?? [];
  return length === undefined || 'transfer-encoding' in headers ? Infinity : Number(length);
}

/**
 * Reads one HTTP/1 reply as leniently as a browser does, in bounded memory. Node's client costs several times as much for
 * each request, undici refuses the replies of many devices, and http-parser-js trusts the lengths that a host states.
 */
export function createReplyParser(method: string, listener: Listener): ReplyParser {
  let state: 'head' | 'body' | 'size' | 'chunk' | 'trailer' | 'over' = 'head';
  let lines: string[] = [];
  let partial = '';
  let textLength = 0;
  let left = 0;
  let keepsAlive = false;

  function beginBody([statusLine = '', ...fields]: string[]): void {
    const [, version, code] = STATUS_LINE.exec(statusLine) ?? [];
    const head = { status: Number(code), headers: headersOf(fields) };
    const { status, headers } = head;
    lines = [];
    if (status >= 100 && status < 200 && status !== 101) return;

    const { connection = '', 'transfer-encoding': coding = '' } = headers;
    keepsAlive = status !== 101 && (version === '1.1' ? !/close/i.test(connection) : /keep-alive/i.test(connection));
    const hasBody = method !== 'HEAD' && status !== 101 && status !== 204 && status !== 304;
    left = hasBody ? lengthOf(head) : 0;
    state = /chunked$/i.test(coding) ? 'size' : 'body';
    if (left === 0) state = 'over';
    textLength = 0;
    listener.onHead(head);
  }

  function readLine(line: string): void {
    if (state === 'trailer') {
      if (line === '') state = 'over';
    } else if (line === '') {
      if (lines.length > 0) beginBody(lines);
    } else if (state === 'head') {
      if (lines.push(line) === 1 && !STATUS_LINE.test(line)) throw new Error('The reply is not HTTP');
    } else {
      if (!/^[\da-f]{1,12}(?:[\t ;]|$)/i.test(line)) throw new Error('A chunk of the reply has no size');
      left = Number.parseInt(line, 16);
      state = left === 0 ? 'trailer' : 'chunk';
      textLength = 0;
    }
  }

  /** Each of these returns the offset that it got to. */
  function readText(bytes: Buffer, start: number): number {
    const feed = bytes.indexOf(LINE_FEED, start);
    const end = feed < 0 ? bytes.length : feed;
    textLength += end + 1 - start;
    if (textLength > MAX_TEXT) throw new Error('The headers of the reply are too long');
    const line = partial + bytes.toString('latin1', start, end);
    partial = feed < 0 ? line : '';
    if (feed >= 0) readLine(line.endsWith('\r') ? line.slice(0, -1) : line);
    else if (state === 'head' && lines.length === 0 && !'HTTP/'.startsWith(line.slice(0, 5).trimEnd()))
      throw new Error('The reply is not HTTP');
    return feed < 0 ? end : end + 1;
  }

  function readBody(bytes: Buffer, start: number): number {
    const end = Math.min(bytes.length, start + left);
    left -= end - start;
    if (left === 0) state = state === 'chunk' ? 'size' : 'over';
    listener.onBody(bytes.subarray(start, end));
    return end;
  }

  const isOver = (): boolean => state === 'over';

  return {
    write(bytes) {
      if (isOver()) return;
      let offset = 0;
      while (offset < bytes.length && !isOver())
        offset = state === 'body' || state === 'chunk' ? readBody(bytes, offset) : readText(bytes, offset);
      if (isOver()) listener.onEnd(keepsAlive && offset === bytes.length);
    },

    end() {
      const isWhole = state === 'trailer' || (state === 'body' && left === Infinity);
      state = 'over';
      if (isWhole) listener.onEnd(false);
    },
  };
}
