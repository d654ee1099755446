import { databaseProblemIn } from '@foreshore/db';
import { ERROR_STATUS, type ErrorCode, type FieldErrors, UserError } from '@foreshore/shared/errors';
import { plainMessage } from '@foreshore/shared/plain-messages';
import { TRPCError } from '@trpc/server';
import { z, ZodError } from 'zod';

z.config({ customError: plainMessage });

export interface ErrorReply {
  status: number;
  code: ErrorCode;
  message: string;
  fields?: FieldErrors;
}

const replyOf = (code: ErrorCode, message: string, fields?: FieldErrors): ErrorReply => ({
  status: ERROR_STATUS[code],
  code,
  message,
  fields,
});

function invalidInput({ issues }: ZodError): ErrorReply {
  const fields = issues.slice(0, 20).map(({ path, message }) => [path.join('.') || 'input', message] as const);
  const message = fields.map(([field, problem]) => `${field}: ${problem}`).join('; ');
  return replyOf('UNPROCESSABLE_CONTENT', message, Object.fromEntries(fields.toReversed()));
}

/** Fastify's and tRPC's own complaints about a request, such as broken JSON. */
function clientErrorCode(error: Error): ErrorCode | undefined {
  if (error instanceof TRPCError) {
    if (error.code === 'INTERNAL_SERVER_ERROR') return undefined;
    return error.code in ERROR_STATUS ? (error.code as ErrorCode) : 'BAD_REQUEST';
  }
  const status = 'statusCode' in error ? Number(error.statusCode) : 500;
  const codes = Object.keys(ERROR_STATUS) as ErrorCode[];
  return status < 500 ? (codes.find((code) => ERROR_STATUS[code] === status) ?? 'BAD_REQUEST') : undefined;
}

/** What the caller is told of an error. The text of an unexpected one stays in the log. */
export function describeError(error: unknown): ErrorReply {
  const cause = error instanceof TRPCError ? error.cause : error;
  if (cause instanceof UserError) return replyOf(cause.code, cause.message, cause.fields);
  if (error instanceof TRPCError && error.code === 'BAD_REQUEST' && cause instanceof ZodError)
    return invalidInput(cause);
  const problem = databaseProblemIn(cause);
  if (problem) return replyOf('SERVICE_UNAVAILABLE', `${problem} Try again shortly.`);
  const code = error instanceof Error && clientErrorCode(error);
  return code
    ? replyOf(code, error.message)
    : replyOf('INTERNAL_SERVER_ERROR', 'Something went wrong. The log has the details.');
}

/** `Retry-After`, if any of the errors says how long to wait. */
export function headersFor(errors: unknown[]): Record<string, string> {
  const waits = errors
    .map((error) => (error instanceof TRPCError ? error.cause : error))
    .flatMap((cause) => (cause instanceof UserError ? (cause.retryAfter ?? []) : []));
  return waits.length > 0 ? { 'Retry-After': String(Math.max(...waits)) } : {};
}
