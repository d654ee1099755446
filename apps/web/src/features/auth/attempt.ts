import { createStore } from '../../ui/store.ts';

export interface Attempt {
  email: string;
  password: string;
  waitsFor: 'code' | 'confirmation';
}

/** A login or sign-up that is not finished. It is kept in memory, never in the history, since it holds the password. */
export const attempt = createStore<Attempt | null>(null);
