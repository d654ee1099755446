export const ERROR_STATUS = {
  BAD_REQUEST: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  PAYLOAD_TOO_LARGE: 413,
  UNSUPPORTED_MEDIA_TYPE: 415,
  UNPROCESSABLE_CONTENT: 422,
  TOO_MANY_REQUESTS: 429,
  INTERNAL_SERVER_ERROR: 500,
  BAD_GATEWAY: 502,
  SERVICE_UNAVAILABLE: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** What is wrong with each named input field. */
export type FieldErrors = Record<string, string>;

/** An error whose message is meant for the caller. Any other error is logged and answered with a 500. */
export class UserError extends Error {
  readonly code: ErrorCode;
  readonly fields?: FieldErrors;
  /** In seconds, for the `Retry-After` header. */
  readonly retryAfter?: number;

  constructor(code: ErrorCode, message: string, fields?: FieldErrors, retryAfter?: number) {
    super(message);
    this.code = code;
    this.fields = fields;
    this.retryAfter = retryAfter;
  }
}

export const notFound = (what: string): UserError => new UserError('NOT_FOUND', `${what} not found`);
export const forbidden = (message: string): UserError => new UserError('FORBIDDEN', message);
export const conflict = (message: string): UserError => new UserError('CONFLICT', message);
export const invalid = (field: string, message: string): UserError =>
  new UserError('UNPROCESSABLE_CONTENT', message, { [field]: message });
export const tooManyRequests = (
  retryAfter: number,
  message = 'Too many requests. Please try again later.',
): UserError => new UserError('TOO_MANY_REQUESTS', message, undefined, retryAfter);

/** A fault in the installation that the operator can mend. It is printed as one line, with no stack. */
export class SetupError extends Error {}

export function messageOf(error: unknown): string {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system or driver error, such as `ECONNREFUSED`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}
