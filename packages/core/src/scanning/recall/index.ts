import type { ServerSide } from '@foreshore/ledger/schedule';
import type { KNOWN, KnownFor } from '@foreshore/shared/scanning/known';
import type { Subject } from '@foreshore/shared/scanning/subject';
import { hasTemplates } from '../../inventory/templates/index.ts';
import { lastSeen } from './last-seen.ts';
import { knownOfFailedNames, knownOfTransfer, knownOfZone, permutationLimits } from './names.ts';
import { knownOfOrigins } from './origins.ts';
import {
  addressesInLargeRange,
  knownOfPort,
  knownOfService,
  knownOfSitesPort,
  knownPorts,
  knownUdpPorts,
  nextSweep,
  sweptAddresses,
} from './ports.ts';
import { sittingFor } from './screenshots.ts';
import { standingIssues } from './standing-issues.ts';
import { templatesFor } from './templates.ts';

const SIDES: { [Id in keyof typeof KNOWN]: ServerSide<Subject, KnownFor<Id>> } = {
  'word-list': { recall: knownOfZone },
  'zone-word-list': { recall: knownOfZone },
  'popular-word-list': { recall: knownOfZone },
  permutations: { recallEach: permutationLimits },
  'dns-records': { recallEach: knownOfFailedNames, recallsOnlyOnRetry: true },
  'zone-transfer': { recall: knownOfTransfer },
  origin: { recallEach: knownOfOrigins },
  'range-addresses': { recall: addressesInLargeRange },
  'common-ports': {
    recall: async (db, subject) => ({
      ports: await knownPorts(db, subject),
      udpOnly: await knownUdpPorts(db, subject),
    }),
  },
  'all-ports': { recall: knownPorts },
  'rolling-sweep': { admits: sweptAddresses, recall: nextSweep },
  service: { recall: knownOfService },
  'tls-connection': { recall: knownOfPort },
  'shared-tls-connection': { recall: knownOfSitesPort },
  'udp-service': {
    recall: async (db, subject) => ({ hasAnswered: Boolean(await lastSeen(db, 'udp-service', subject, 'answer')) }),
  },
  'site-paths': { recallEach: standingIssues },
  'site-behaviour': { recallEach: standingIssues },
  'community-templates': { isIdle: async (runtime) => !(await hasTemplates(runtime)), recall: templatesFor },
  screenshot: { recall: sittingFor },
};

/** By id, for the scanner's probes: how the server finds what their jobs carry. */
export const SERVER_SIDES: ReadonlyMap<string, ServerSide> = new Map(Object.entries(SIDES));
