import { RE2JS } from 're2js';

const VERSION_MARK = '§§version§§';
const VERSION = String.raw`[0-9][0-9.a-z_\-]+`;

/** The linear engine repeats a thing at most 1,000 times. A longer stretch of any text is measured here instead. */
const LONG_GAP = /^(.+?)(\.|\[[^\]]+\])\{(\d+),(?!1000\})(\d{4,})\}\??(.+)$/s;
const MAX_STARTS = 200;
/** Room for what follows a gap. */
const TAIL_LENGTH = 300;

/** Gives the version in a text. */
type Search = (text: string) => string | undefined;

/** Rewrites the two things in retire.js's patterns that need backtracking. */
const withoutBacktracking = (source: string): string =>
  source
    // A look behind the version only says what form it has.
    .replace(/\(§§version§§\)\(\?<=([^()]+)\)/, '($1)')
    // A back-reference stands for the name of a minified variable.
    .replaceAll(/(?<!\\)\\[1-9]/g, () => String.raw`[\w$]+`)
    .replaceAll(VERSION_MARK, VERSION);

function plainSearch(source: string, spelling: string): Search {
  const pattern = RE2JS.compile(source);
  return (text) => {
    if (!pattern.test(text)) return undefined;
    const match = pattern.matcher(text);
    if (!match.find() || match.groupCount() === 0) return undefined;
    return spelling.replaceAll(/\$(\d)/g, (_, group: string) => match.group(Number(group)) ?? '') || undefined;
  };
}

function searchOverGap([, head = '', filler = '', least = '', most = '', tail = '']: RegExpExecArray): Search {
  const [start, end] = [RE2JS.compile(head), RE2JS.compile(tail)];
  const rest = RE2JS.compile(`(${filler}{${least},}?)(?:${tail})`);
  return (text) => {
    if (!end.test(text)) return undefined;
    const before = start.matcher(text);
    for (let count = 0; count < MAX_STARTS && before.find(); count++) {
      const after = rest.matcher(text.slice(before.end(), before.end() + Number(most) + TAIL_LENGTH));
      if (after.lookingAt() && after.end(1) <= Number(most))
        return (before.groupCount() > 0 ? before.group(1) : after.group(2)) ?? undefined;
    }
    return undefined;
  };
}

/**
 * One of retire.js's patterns, to run in linear time. Undefined when it cannot be. The version is the first group, unless
 * the pattern says how to spell it, as in `/major:(\d+),minor:(\d+)/$1.$2/`.
 */
export function compileRetirePattern(written: string): Search | undefined {
  const [, source = written, spelling = '$1'] = /^\/(.+)\/([\d.]*\$\d[\d.$]*)\/$/s.exec(written) ?? [];
  const linear = withoutBacktracking(source);
  const gap = LONG_GAP.exec(linear);
  try {
    return gap ? searchOverGap(gap) : plainSearch(linear, spelling);
  } catch {
    return undefined;
  }
}
