import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createReplyParser } from './reply-parser.ts';

/** What the parser makes of `text`, given in pieces of these sizes in turn and followed by the connection's end. */
function parse(text, { method = 'GET', sizes = [Infinity] } = {}) {
  const reply = { body: '', end: 'cut off' };
  const parser = createReplyParser(method, {
    onHead: (head) => Object.assign(reply, head),
    onBody: (bytes) => (reply.body += bytes.toString('latin1')),
    onEnd: (isReusable) => (reply.end = isReusable ? 'reusable' : 'closed'),
  });
  const bytes = Buffer.from(text, 'latin1');
  for (let start = 0, piece = 0; start < bytes.length; piece++)
    parser.write(bytes.subarray(start, (start += sizes[piece % sizes.length])));
  parser.end();
  return reply;
}

const OK = 'HTTP/1.1 200 OK\r\n';
const CHUNKED = `${OK}Transfer-Encoding: chunked\r\n\r\n`;
const anyBytes = fc.uint8Array({ minLength: 1, maxLength: 40 }).map((bytes) => Buffer.from(bytes).toString('latin1'));
const anySizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 });

test('a body is the same however it is framed and split, and is whole only with its last byte', () => {
  fc.assert(
    fc.property(fc.array(anyBytes, { minLength: 1 }), anySizes, fc.nat(), (parts, sizes, cut) => {
      const body = parts.join('');
      const sized = `${OK}Content-Length: ${body.length}\r\n\r\n${body}`;
      const chunks = CHUNKED + parts.map((part) => `${part.length.toString(16)};x=y\r\n${part}\r\n`).join('');

      expect(parse(sized, { sizes })).toMatchObject({ status: 200, body, end: 'reusable' });
      expect(parse(`${chunks}0\r\nExpires: 0\r\n\r\n`, { sizes })).toMatchObject({ body, end: 'reusable' });
      expect(parse(`${OK}\r\n${body}`, { sizes })).toMatchObject({ body, end: 'closed' });
      for (const text of [sized, chunks])
        expect(parse(text.slice(0, cut % text.length), { sizes }).end).toBe('cut off');
    }),
  );
});

test('a damaged reply is read or refused, and gives no more than it holds', () => {
  function outcomeOf(text, sizes) {
    try {
      return parse(text, { sizes }).body.length < text.length;
    } catch (error) {
      return error.message;
    }
  }
  const pieces = fc.constantFrom(
    OK,
    CHUNKED,
    '\r\n',
    '\n',
    'Content-Length: ',
    '-5',
    '1e9',
    'ffffffffffffffff',
    '3',
    ' ',
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(pieces, anyBytes)), anySizes, (parts, sizes) => {
      const text = OK + parts.join('');
      expect(String(outcomeOf(text, sizes))).toMatch(/^(true|The reply is not HTTP|A chunk of the reply has no size)$/);
    }),
  );
});

test.for([
  ['bare line feeds and no reason', '\nHTTP/1.0 200\nServer : boa\n\nhi', { headers: { server: 'boa' }, body: 'hi' }],
  ['a folded and a broken header', `${OK}A: b\r\n\tc\r\nnonsense\r\n d\r\n\r\n`, { headers: { a: 'b c' } }],
  [
    'repeats',
    `${OK}Set-Cookie: a\r\nVia: 1\r\nset-cookie: b\r\nVia: 2\r\n\r\n`,
    { headers: { 'set-cookie': 'a\nb', via: '1, 2' } },
  ],
  ['early hints', `HTTP/1.1 103 Hints\r\nLink: x\r\n\r\n${OK}\r\nhi`, { status: 200, body: 'hi' }],
  ['a length twice', `${OK}Content-Length: 2\r\nContent-Length: 2\r\n\r\nhi`, { body: 'hi', end: 'reusable' }],
  ['a negative length', `${OK}Content-Length: -2\r\n\r\nhi`, { body: 'hi', end: 'closed' }],
  ['more than its length', `${OK}Content-Length: 2\r\n\r\nhi there`, { body: 'hi', end: 'closed' }],
  ['chunks and a length', `${OK}Content-Length: 0\r\n${CHUNKED.slice(OK.length)}2\r\nhi\r\n0\r\n\r\n`, { body: 'hi' }],
  ['a wish to close', `${OK}Connection: Close\r\nContent-Length: 0\r\n\r\n`, { end: 'closed' }],
  ['the old version', 'HTTP/1.0 200 OK\r\nContent-Length: 0\r\n\r\n', { end: 'closed' }],
  ['no content', 'HTTP/1.1 304 Same\r\nContent-Length: 9\r\n\r\n', { body: '', end: 'reusable' }],
  ['another protocol', 'HTTP/1.1 101 Switching\r\n\r\n', { status: 101, end: 'closed' }],
])('a reply with %s', ([, text, expected]) => {
  expect(parse(text)).toMatchObject(expected);
});

test('a reply to HEAD has no body', () => {
  expect(parse(CHUNKED, { method: 'HEAD' }).end).toBe('reusable');
});

test.for([
  ['SSH-2.0', /not HTTP/],
  ['HTTP/9000\r\n', /not HTTP/],
  [OK + 'a'.repeat(70_000), /too long/],
  ['HTTP/1.1 100 Continue\r\n\r\n'.repeat(3000), /too long/],
  [CHUNKED + '\r\n'.repeat(40_000), /too long/],
  [`${CHUNKED}-1\r\n`, /no size/],
])('what is not a reply is refused at once (%#)', ([text, reason]) => {
  expect(() => parse(text)).toThrow(reason);
});
