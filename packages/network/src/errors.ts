import { codeOf } from '@foreshore/shared/errors';

/** The guard did not allow it. Nothing was sent. */
export class Forbidden extends Error {}

export class TimedOut extends Error {
  readonly code = 'ETIMEDOUT';
}

/** The host answered that nothing listens there. Unlike silence, this is a result. */
export const isPortClosed = (error: unknown): boolean => codeOf(error) === 'ECONNREFUSED';

export const isTimeout = (error: unknown): boolean => codeOf(error) === 'ETIMEDOUT';
