export type SearchValues = Record<string, string | string[] | number | false | undefined>;

/** A path with a query string of the values that are set. */
export function withSearch(path: string, values: SearchValues): string {
  const search = new URLSearchParams(
    Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : [])),
  );
  return search.size > 0 ? `${path}?${search}` : path;
}
