type Parameters = Record<string, string | number | false | undefined>;

export function withSearch(path: string, parameters: Parameters): string {
  const search = new URLSearchParams(
    Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, `${value}`]] : [])),
  );
  return search.size > 0 ? `${path}?${search}` : path;
}

/** The list of open issues, whenever they were last seen, so that it has as many rows as the number that links to it. */
export const openIssues = (isKevOnly: boolean, parameters: Parameters = {}): string =>
  withSearch('/issues/open', { ...parameters, kev: isKevOnly && 1, lastSeenPreset: 'all' });

export const changesList = (subject: string, change: string, start: number | undefined): string =>
  withSearch('/scans/changes', { subject, change, start });
