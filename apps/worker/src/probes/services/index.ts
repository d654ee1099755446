import type { Probe } from '../../engine/probe.ts';
import { commonPorts } from './common-ports.ts';
import { servedCertificate } from './served-certificate.ts';
import { service } from './service.ts';

export const serviceProbes: Probe[] = [commonPorts, service, servedCertificate];
