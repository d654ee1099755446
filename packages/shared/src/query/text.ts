export const QUERY_LIMITS = { length: 2000, depth: 10, values: 100 } as const;

/** A value as it must be written in a query to stand for itself. */
export const quoted = (value: string): string =>
  /^\w[\w.@/+-]*$/.test(value) && !/^(?:and|or|not|to)$|\.\./i.test(value)
    ? value
    : `"${value.replaceAll(/["\\*]/g, '\\$&')}"`;
