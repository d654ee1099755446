/** NUL and lone surrogates, which Postgres rejects in text and JSON. */
const UNSTORABLE = /[\0\p{Surrogate}]/gu;

export const isStorable = (text: string): boolean => text.search(UNSTORABLE) === -1;

/** Writes what cannot be stored as a visible escape, so that the rest of the text survives. */
export function storable(text: string): string {
  return text.replaceAll(UNSTORABLE, (character) =>
    character === '\0' ? '\\x00' : `\\u${character.charCodeAt(0).toString(16)}`,
  );
}

/** A value as it will be after a round trip through a JSON column, with every key and string made storable. */
export function storableJson<T>(value: T): T {
  const text = JSON.stringify(value ?? null).replaceAll(/\\(?:\\|u(0000|d[89a-f]..))/g, (escape, code?: string) => {
    if (code === undefined) return escape;
    return code === '0000' ? '\\\\x00' : `\\${escape}`;
  });
  return JSON.parse(text) as T;
}

export function truncate(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
}

export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${count.toLocaleString('en')} ${count === 1 ? noun : nouns}`;
