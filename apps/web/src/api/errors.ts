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

/** For a refusal that is not the API's own and so has no message, as from a proxy before it. */
export function statusText(error: unknown): string | undefined {
  const response = isTRPCClientError(error) && error.meta?.response;
  return response instanceof Response ? (STATUS_TEXTS[response.status] ?? 'Unknown Error') : undefined;
}

export function errorText(error: unknown): string {
  if (isTRPCClientError(error) && !errorCode(error)) return 'The server cannot be reached. Try again in a moment.';
  return error instanceof Error ? error.message : 'Unknown error';
}
