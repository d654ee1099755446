import type { Check } from '../../check.ts';
import { behaviourChecks } from './behaviour.ts';
import { cookieChecks } from './cookies.ts';
import { headerChecks } from './headers.ts';
import { leakChecks } from './leaks.ts';
import { loginChecks } from './logins.ts';
import { markupChecks } from './markup.ts';
import { exposedOrigin } from './origin.ts';
import { transportChecks } from './transport.ts';

export const webChecks: Check[] = [
  ...transportChecks,
  ...loginChecks,
  ...headerChecks,
  ...cookieChecks,
  ...markupChecks,
  ...behaviourChecks,
  ...leakChecks,
  exposedOrigin,
];
