import { fitted, type Passage } from '../passages.ts';

/** Jira allows 32,767 characters, which the document's own structure counts against. */
const MAX_DOCUMENT = 30_000;

const node = (type: string, content: object[], attrs?: object): object => ({ type, attrs, content });
const textOf = (text: string, marks?: object[]): object[] => [{ type: 'text', text, marks }];

function asAdf(passage: Passage): object {
  if (typeof passage === 'string') return node('paragraph', textOf(passage));
  if ('heading' in passage) return node('heading', textOf(passage.heading), { level: 3 });
  if ('code' in passage) return node('codeBlock', textOf(passage.code));
  if ('list' in passage)
    return node(
      'bulletList',
      passage.list.map((item) => node('listItem', [asAdf(item)])),
    );
  return node('paragraph', textOf(passage.link, [{ type: 'link', attrs: { href: passage.url } }]));
}

/** Character references, since a backslash cannot escape a backslash in wiki markup. */
const inert = (text: string): string =>
  text
    .replaceAll(/\s+/g, ' ')
    .replaceAll(
      /[&*_+^~?{}[\]|!#\\<>:]|(?<!\w)-|-(?!\w)|(?<=^(h\d|bq))\./g,
      (character) => `&#${character.charCodeAt(0)};`,
    );

function asWiki(passage: Passage): string {
  if (typeof passage === 'string') return inert(passage);
  if ('heading' in passage) return `h3. ${inert(passage.heading)}`;
  if ('code' in passage) return `{noformat}\n${passage.code.replaceAll(/\{(?=noformat)/gi, '{ ')}\n{noformat}`;
  if ('list' in passage) return passage.list.map((item) => `* ${inert(item)}`).join('\n');
  return `[${inert(passage.link)}|${passage.url}]`;
}

/** Cloud's document format, or Data Center's wiki markup. */
export const documentOf = (isCloud: boolean, passages: Passage[]): object | string =>
  fitted(passages, MAX_DOCUMENT, (kept) =>
    isCloud ? { type: 'doc', version: 1, content: kept.map(asAdf) } : kept.map(asWiki).join('\n\n'),
  );
