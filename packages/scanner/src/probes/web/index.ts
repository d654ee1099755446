import { pathChecks } from '../../checks/paths/index.ts';
import type { Probe } from '../../probe.ts';
import { productVersions } from '../../technologies/versions/product-versions.ts';
import { behaviour } from './behaviour.ts';
import { homePage } from './home-page.ts';
import { origin } from './origin.ts';
import { pathsProbe } from './site-paths.ts';

export const webProbes: Probe[] = [homePage, productVersions, pathsProbe(pathChecks), behaviour, origin];
