import { sql } from '@foreshore/db';
import { numbers, partOfText, type Pattern, plain } from '@foreshore/shared/query/kinds';
import { anyMatches, matches, within } from '../conditions.ts';
import { defineField, defineFlag } from '../field.ts';

const subject = 'page';

/** Headers are stored as lines of the form `name: value`. */
const header = plain<Pattern>({
  takes: 'the name of a header, or name:part of its value',
  read({ parts }) {
    const line = parts.join('\0');
    const [, name, value = ''] = /^([\w\0-]+)(?:\s*[:=]\s*(.*))?$/s.exec(line) ?? [];
    return name ? `${name}: \0${value}\0`.split('\0') : undefined;
  },
});

const STATUS_CLASSES = new Map(
  [1, 2, 3, 4, 5].map((digit) => [`${digit}xx`, { from: digit * 100, through: digit * 100 + 99 }]),
);

export const PAGE_FIELDS = {
  title: defineField({
    about: "A page's title",
    example: '"index of"',
    subject,
    kind: partOfText,
    where: (patterns) => matches(sql`p.title`, patterns),
  }),
  http_status: defineField({
    about: "A page's HTTP status",
    example: '200',
    subject,
    kind: numbers({ least: 100, most: 999, isWhole: true, named: STATUS_CLASSES }),
    where: (bounds) => within(sql`p.status`, bounds),
  }),
  header: defineField({
    about: 'A header that a page was sent with',
    example: 'server:nginx',
    subject,
    kind: header,
    where: (patterns) => anyMatches(sql`p.headers`, patterns),
  }),
  url: defineField({
    about: "A page's URL, after redirects within the site",
    example: '/owa/',
    subject,
    kind: partOfText,
    where: (patterns) => matches(sql`p.url`, patterns),
  }),
  login: defineFlag({
    about: 'A page has a password field, or asks for HTTP authentication',
    subject,
    holds: () => sql`p.has_login`,
  }),
  screenshot: defineFlag({
    about: 'The asset has a screenshot',
    subject: 'asset',
    holds: () =>
      sql`EXISTS (SELECT FROM asset_metadata m WHERE m.tenant_id = a.tenant_id AND m.asset_id = a.id AND m.kind = 'screenshot')`,
  }),
};
