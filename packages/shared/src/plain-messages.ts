import type { $ZodRawIssue } from 'zod/v4/core';

const KINDS: Partial<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  date: 'a date',
};

const FORMATS: Partial<Record<string, string>> = {
  email: 'an email address, such as name@example.com',
  url: 'a web address, such as https://example.com',
  uuid: 'a valid id',
  date: 'a date, such as 2030-01-31',
  datetime: 'a date and time, such as 2030-01-31T09:00:00Z',
};

const UNITS: Partial<Record<string, string>> = { string: 'character', array: 'item' };

function bounded(words: string, limit: number | bigint, origin: string): string {
  const unit = UNITS[origin];
  const count = limit.toLocaleString('en');
  return unit ? `Give ${words} ${count} ${unit}${Number(limit) === 1 ? '' : 's'}.` : `It must be ${words} ${count}.`;
}

/** Says what is wrong with an input where its schema has no message of its own. */
export function plainMessage(issue: $ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'It is required.' : `It must be ${KINDS[issue.expected] ?? issue.expected}.`;
    case 'too_small':
      if (issue.origin === 'string' && issue.minimum === 1) return 'It cannot be empty.';
      return bounded(issue.inclusive === false ? 'more than' : 'at least', issue.minimum, issue.origin);
    case 'too_big':
      return bounded(issue.inclusive === false ? 'less than' : 'at most', issue.maximum, issue.origin);
    case 'invalid_format':
      return `It must be ${FORMATS[issue.format] ?? 'written in another way'}.`;
    case 'invalid_value':
      return `It must be one of: ${issue.values.join(', ')}.`;
    case 'unrecognized_keys':
      return `There is no such field: ${issue.keys.join(', ')}.`;
    case 'invalid_union':
      return 'It is not one of the forms that are allowed.';
    default:
      return undefined;
  }
}
