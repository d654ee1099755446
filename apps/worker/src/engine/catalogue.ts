import type { Check } from './check.ts';
import type { Interpreter, Probe } from './probe.ts';

/** All that the engine knows of scanning. */
export interface Catalogue {
  probes: readonly Probe[];
  interpreters: readonly Interpreter[];
  checks: readonly Check[];
}
