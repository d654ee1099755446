import type { Interpreter, Probe } from '../../engine/probe.ts';
import { certificateNames } from './certificate-names.ts';
import { crawl, redirectTarget } from './crawl/crawl.ts';
import { dnsRecords } from './dns-records.ts';
import { reverseNames } from './dns/reverse-names.ts';
import { serviceRecords } from './dns/service-records.ts';
import { zoneTransfer } from './dns/zone-transfer.ts';
import { permutations } from './guessing/permutations.ts';
import { wordList, zoneWordList } from './guessing/word-list.ts';
import { wwwPrefix } from './www-prefix.ts';

export const discoveryProbes: Probe[] = [
  dnsRecords,
  wwwPrefix,
  serviceRecords,
  reverseNames,
  zoneTransfer,
  wordList,
  zoneWordList,
  permutations,
  crawl,
];

export const discoveryInterpreters: Interpreter[] = [certificateNames, redirectTarget];
