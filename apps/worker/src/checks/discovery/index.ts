import type { Check } from '../../engine/check.ts';

export const discoveryChecks: Check[] = [];
