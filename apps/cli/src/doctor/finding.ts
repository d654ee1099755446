import { messageOf } from '@foreshore/shared/errors';

/** With a `warn` Foreshore works, but does less than it could. */
export interface Finding {
  state: 'ok' | 'warn' | 'fail';
  text: string;
}

export const ok = (text: string): Finding => ({ state: 'ok', text });
export const warn = (text: string): Finding => ({ state: 'warn', text });
export const fail = (text: string): Finding => ({ state: 'fail', text });

export const failure = (error: unknown): Finding => fail(messageOf(error));
