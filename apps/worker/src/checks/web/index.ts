import type { Check } from '../../engine/check.ts';
import { missingHsts } from './missing-hsts.ts';

export const webChecks: Check[] = [missingHsts];
