import type { Check } from '../engine/check.ts';
import { discoveryChecks } from './discovery/index.ts';
import { serviceChecks } from './services/index.ts';
import { tlsChecks } from './tls/index.ts';
import { webChecks } from './web/index.ts';

export const checks: Check[] = [...webChecks, ...discoveryChecks, ...tlsChecks, ...serviceChecks];
