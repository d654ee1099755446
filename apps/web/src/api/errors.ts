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

export function errorText(error: unknown): string {
  if (isTRPCClientError(error) && !errorCode(error)) return 'The server cannot be reached. Try again in a moment.';
  return error instanceof Error ? error.message : 'Unknown error';
}
