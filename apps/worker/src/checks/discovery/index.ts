import type { Check } from '../../engine/check.ts';
import { openZoneTransfer } from './zone-transfer.ts';

export const discoveryChecks: Check[] = [openZoneTransfer];
