import type { Runtime } from '@foreshore/core/runtime';
import type { Identity } from '@foreshore/shared/schemas/accounts';

export interface Caller extends Identity {
  /** Absent when the call came with an API key. */
  sessionId?: string;
}

/** What a procedure knows of the request. */
export interface Context {
  runtime: Runtime;
  caller: Caller | null;
  /** It came straight from this machine, not through a proxy. */
  isLocal: boolean;
  /** False for a request that a foreign page could have made with the user's cookie. */
  mayWrite: boolean;
  /** Sets the session cookie, and returns the token in it. */
  startSession(sessionId: string): string;
  clearSession(): void;
}
