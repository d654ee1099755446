import { groupBy } from '@foreshore/shared/collections';
import { TOKEN_FORMS } from './tokens.ts';

export const MASK = '********';

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase|(?![a-z]))|pwd|secret|token|credential|signature|session_?id|salt(?![a-z])|(?:[_.-]|api|access|private|account|auth)key(?![a-z]))[\w-]{0,30}`;
const QUOTED = String.raw`"(?:[^"\\\n]|\\.){1,4000}|'(?:[^'\\\n]|\\.){1,4000}`;

/** In each, the first group stays and the rest of the match goes. Every repeat is bounded or ends the match. */
const SECRET_PLACES = [
  ...Object.values(TOKEN_FORMS),
  /(:\/\/[^\s:/@"'<>]{0,100}:)[^\s/"'<>]{1,200}(?=@)/g,
  /(:\/\/)[\w-]{20,200}(?=@)/g,
  /(?<![\w-])(eyJ)[\w-]{8,2000}\.[\w-]{8,8000}\.[\w-]*/g,
  /\b((?:Bearer|Basic) )(?=[\w+/.~-]{0,200}[\d=])[\w+/.~=-]{12,}/g,
  new RegExp(
    String.raw`(^[ \t]{0,40}(?:export )?[\w.-]{0,60}?${SECRET_NAME}[ \t]{0,20}[:=][ \t]{0,20})[^\s"'{[<][^\r\n<]{0,500}$`,
    'gim',
  ),
  new RegExp(String.raw`(${SECRET_NAME}=)[^\s"'&;,<>=(){}]+`, 'gi'),
  new RegExp(String.raw`(<[\w:-]{0,40}?${SECRET_NAME}>)[^<]+`, 'gi'),
  new RegExp(String.raw`(${SECRET_NAME}(?:'\])? ?</td>\s{0,40}<td[^<>]{0,100}>)[^<]+`, 'gi'),
];

const QUOTED_SECRET = new RegExp(
  String.raw`(${SECRET_NAME}(?:["']\]?\s{0,20}(?:=>|[:=,]|(?:value|content)=)|\s{0,20}(?:=>|[:=]))\s{0,20})(${QUOTED})`,
  'gi',
);

/** Most texts are headers and addresses with no secret. For those, a few searches cost far less than one for each place. */
const SHORT = 300;
const ANY_SECRET = Array.from(
  groupBy([...SECRET_PLACES, QUOTED_SECRET], ({ flags }) => flags),
  ([flags, places]) => new RegExp(places.map(({ source }) => source).join('|'), flags.replace('g', '')),
);

/** Hides credentials of known forms, and whatever is assigned to a name that suggests a secret. */
export function maskSecrets(text: string): string {
  if (text.length <= SHORT && !ANY_SECRET.some((places) => places.test(text))) return text;
  let masked = text;
  for (const place of SECRET_PLACES) masked = masked.replace(place, `$1${MASK}`);
  return masked.replace(QUOTED_SECRET, (_, name: string, quoted: string) => `${name}${quoted[0]}${MASK}`);
}

function maskHeader(name: string, value: string): string {
  if (/^set-cookie$/i.test(name)) return value.replace(/^([^=;\n]*=)[^;\n]+/gm, `$1${MASK}`);
  if (/^cookie$/i.test(name)) return value.replace(/=[^;]+/g, `=${MASK}`);
  return /authorization|(?:token|secret|api-?key|password)$/i.test(name) ? MASK : maskSecrets(value);
}

/** Cookies keep their names and attributes. */
export function maskHeaders(headers: Record<string, string>): Record<string, string> {
  const masked = { ...headers };
  for (const [name, value] of Object.entries(headers)) masked[name] = maskHeader(name, value);
  return masked;
}
