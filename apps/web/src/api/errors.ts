import type { AppRouter } from '@foreshore/api';
import type { ErrorCode, FieldErrors } from '@foreshore/shared/errors';
import { isTRPCClientError } from '@trpc/client';

export const errorCode = (error: unknown): ErrorCode | undefined =>
  isTRPCClientError<AppRouter>(error) ? error.data?.code : undefined;

export const fieldErrors = (error: unknown): FieldErrors =>
  (isTRPCClientError<AppRouter>(error) ? error.data?.fields : undefined) ?? {};

const STATUS_TEXTS: Record<number, string> = {
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'Not Found',
  409: 'Conflict',
  422: 'Unprocessable Entity',
  429: 'Too many requests. Please try again later.',
  500: 'Internal Server Error',
};

/** A refusal that is not the API's own, as from a proxy before it. Only its status can be read. */
export class ForeignRefusal extends Error {
  constructor(status: number) {
    super(STATUS_TEXTS[status] ?? 'Unknown Error');
  }
}

export const statusText = (error: unknown): string | undefined =>
  error instanceof Error && error.cause instanceof ForeignRefusal ? error.cause.message : undefined;

/** A field as people would say it: `certificate.notValidAfter` is "Not valid after". Places in a list are left out. */
function fieldName(path: string): string {
  const name = path.split('.').findLast((part) => !/^\d+$/.test(part)) ?? path;
  const words = name
    .replace(/(?<=.)I[dD]s?$/, '')
    .replaceAll(/(?<=[a-z])(?=[A-Z])|_/g, ' ')
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function errorText(error: unknown): string {
  // For scripts, the server starts such a message with the field's path.
  const fields = Object.entries(fieldErrors(error));
  if (error instanceof Error && fields.some(([path]) => error.message.startsWith(`${path}: `)))
    return fields.map(([path, problem]) => (path === 'input' ? problem : `${fieldName(path)}: ${problem}`)).join(' ');
  if (isTRPCClientError(error) && !errorCode(error)) return 'The server cannot be reached. Try again in a moment.';
  return error instanceof Error ? error.message : 'Unknown error';
}
