import { codeOf } from '@foreshore/shared/errors';

/** The guard did not allow it. Nothing was sent. */
export class Forbidden extends Error {}

export class TimedOut extends Error {
  readonly code = 'ETIMEDOUT';
}

/** The host answered that nothing listens there. Unlike silence, this is a result. */
export const isPortClosed = (error: unknown): boolean => codeOf(error) === 'ECONNREFUSED';

export const isTimeout = (error: unknown): boolean => codeOf(error) === 'ETIMEDOUT';

export const EXHAUSTION = new Set(['EMFILE', 'ENFILE', 'ENOBUFS', 'ENOMEM', 'EADDRNOTAVAIL', 'EADDRINUSE', 'EAGAIN']);

/** This machine has run out of descriptors, ports or memory. It says nothing about the host. */
export const isExhaustion = (error: unknown): boolean => EXHAUSTION.has(codeOf(error) ?? '');
