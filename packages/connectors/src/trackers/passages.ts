import { truncate } from '@foreshore/shared/text';

/** Plain text, whatever it holds. Only a `link` is ever a link. */
export type Passage =
  | string
  | { heading: string }
  | { list: string[] }
  | { code: string }
  | { link: string; url: string };

const LONGEST_PASSAGE = 8000;
const SHORTEST_PASSAGE = 100;

function clipped(passage: Passage, limit: number): Passage {
  const clip = (text: string): string => truncate(text.trim() || '-', limit);
  if (typeof passage === 'string') return clip(passage);
  if ('code' in passage) return { code: clip(passage.code) };
  if (!('list' in passage)) return passage;
  let length = 0;
  const list = passage.list.map(clip).filter((item) => (length += item.length) <= limit);
  return { list: list.length < passage.list.length ? [...list, '…'] : list };
}

/** Shortens the longest passages until the document has at most `maxLength` characters, so that none is lost whole. */
export function fitted<Document>(
  passages: Passage[],
  maxLength: number,
  render: (passages: Passage[]) => Document,
): Document {
  const kept = passages.filter((one) => typeof one === 'string' || !('list' in one) || one.list.length > 0);
  for (let limit = LONGEST_PASSAGE; ; limit = Math.floor(limit * 0.8)) {
    const document = render(kept.map((passage) => clipped(passage, limit)));
    if (JSON.stringify(document).length <= maxLength || limit < SHORTEST_PASSAGE) return document;
  }
}

export const oneLine = (text: string): string => text.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim();

/** Every line of evidence is marked, so that none can pass for a line of ours or for a command. */
function asText(passage: Passage): string {
  if (typeof passage === 'string') return oneLine(passage);
  if ('heading' in passage) return `${oneLine(passage.heading)}:`;
  if ('code' in passage) return passage.code.replaceAll('\r\n', '\n').replaceAll(/^/gm, '| ');
  if ('list' in passage) return passage.list.map((item) => `- ${oneLine(item)}`).join('\n');
  return `${passage.link}: ${passage.url}`;
}

export const plainTextOf = (passages: Passage[]): string => passages.map(asText).join('\n\n');

const escaped = (text: string): string => text.replaceAll(/[&<>"'$]/g, (character) => `&#${character.charCodeAt(0)};`);

function asHtml(passage: Passage): string {
  if (typeof passage === 'string') return `<p>${escaped(passage)}</p>`;
  if ('heading' in passage) return `<h3>${escaped(passage.heading)}</h3>`;
  if ('code' in passage) return `<pre>${escaped(passage.code)}</pre>`;
  if ('list' in passage) return `<ul>${passage.list.map((item) => `<li>${escaped(item)}</li>`).join('')}</ul>`;
  return `<p><a href="${escaped(passage.url)}">${escaped(passage.link)}</a></p>`;
}

export const htmlOf = (passages: Passage[]): string => passages.map(asHtml).join('\n');

/** More backticks than any run of them in the text. */
const fenceFor = (text: string, least: number): string =>
  '`'.repeat(Math.max(least, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));

const PLAIN_WORD = /^(?!.*gh-\d)[(“"']*(?:\d+\.\d+|[\p{L}\p{N}]+(?:['’-][\p{L}\p{N}]+)*)[%)”"',.;:?]*$/iu;

/** A backslash does not stop a mention, a link or a reference to an issue. A code span does. */
function inertWord(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  const fence = fenceFor(word, 1);
  return fence.length === 1 ? `\`${word}\`` : `${fence} ${word} ${fence}`;
}

const inert = (text: string): string =>
  oneLine(text)
    .split(' ')
    .map(inertWord)
    .join(' ')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');

function asMarkdown(passage: Passage): string {
  if (typeof passage === 'string') return inert(passage);
  if ('heading' in passage) return `### ${inert(passage.heading)}`;
  if ('list' in passage) return passage.list.map((item) => `- ${inert(item)}`).join('\n');
  if ('link' in passage) return `[${inert(passage.link)}](${passage.url})`;
  const fence = fenceFor(passage.code, 3);
  return `${fence}\n${passage.code}\n${fence}`;
}

export const markdownOf = (passages: Passage[]): string => passages.map(asMarkdown).join('\n\n');
