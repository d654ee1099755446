import type { Interpreter, Probe } from '../../engine/probe.ts';
import { certificateNames } from './certificate-names.ts';
import { dnsRecords } from './dns-records.ts';
import { wwwPrefix } from './www-prefix.ts';

export const discoveryProbes: Probe[] = [dnsRecords, wwwPrefix];

export const discoveryInterpreters: Interpreter[] = [certificateNames];
