import type { Probe } from '../../engine/probe.ts';
import { homePage } from './home-page.ts';

export const webProbes: Probe[] = [homePage];
