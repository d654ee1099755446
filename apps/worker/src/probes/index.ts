import type { Interpreter, Probe } from '../engine/probe.ts';
import { discoveryInterpreters, discoveryProbes } from './discovery/index.ts';
import { mailProbes } from './mail/index.ts';
import { serviceProbes } from './services/index.ts';
import { webProbes } from './web/index.ts';

export const probes: Probe[] = [...discoveryProbes, ...serviceProbes, ...webProbes, ...mailProbes];

export const interpreters: Interpreter[] = [...discoveryInterpreters];
