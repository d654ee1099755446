import type { AppRouter } from '@foreshore/api';
import type { ErrorCode, FieldErrors } from '@foreshore/shared/errors';
import { isTRPCClientError } from '@trpc/client';

export const errorCode = (error: unknown): ErrorCode | undefined =>
  isTRPCClientError<AppRouter>(error) ? error.data?.code : undefined;

export const fieldErrors = (error: unknown): FieldErrors =>
  (isTRPCClientError<AppRouter>(error) ? error.data?.fields : undefined) ?? {};

export function errorText(error: unknown): string {
  if (isTRPCClientError(error) && !errorCode(error)) return 'The server cannot be reached. Try again in a moment.';
  return error instanceof Error ? error.message : 'Unknown error';
}
