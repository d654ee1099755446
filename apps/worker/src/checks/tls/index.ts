import type { Check } from '../../engine/check.ts';

export const tlsChecks: Check[] = [];
