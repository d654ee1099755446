import type { FindingFormat } from '@foreshore/shared/schemas/findings';
import { unreadable } from '@foreshore/tables';
import { nessusReader } from './nessus.ts';
import { nmapReader } from './nmap.ts';
import { nucleiReader } from './nuclei.ts';
import { sarifReader } from './sarif.ts';
import type { Scan, TextReader } from './scan.ts';

export const SEND_INSTEAD = "Send nmap's XML (-oX), nuclei's JSON Lines (-jsonl), a .nessus export or SARIF 2.1.0.";

/** What people send by mistake. */
const NEAR_MISSES: [start: RegExp, what: string][] = [
  [/^(# Nmap|Starting Nmap|Nmap scan report)/, "nmap's text output"],
  [/^"?Plugin( ID)?"?[,;\t]/i, "Nessus's CSV export"],
  [/^(\S{0,10}\[[^\s\]{"]+\]|.{0,400}projectdiscovery\.io)/s, 'what nuclei prints on the screen'],
];

/** Tells the format from the start of a file's text, which has no space before it. */
export function readerFor(start: string, scan: Scan, asset?: string): { format: FindingFormat; reader: TextReader } {
  if (start.startsWith('<')) {
    const root = /<([a-z][\w:]*)/i.exec(start.replaceAll(/<!--.*?(-->|$)/gs, ''))?.[1];
    if (root === 'nmaprun') return { format: 'nmap', reader: nmapReader(scan) };
    if (root === 'NessusClientData_v2') return { format: 'nessus', reader: nessusReader(scan) };
    throw unreadable(`The file is XML or HTML of another kind. ${SEND_INSTEAD}`);
  }
  if (start.startsWith('{') && /"runs"\s*:|"\$schema"\s*:\s*"[^"]{0,300}sarif/i.test(start))
    return { format: 'sarif', reader: sarifReader(scan, asset) };
  if (/^(\{|\[\s*[{\]]|$)/.test(start)) return { format: 'nuclei', reader: nucleiReader(scan, start.startsWith('[')) };
  const [, what = 'in no format that can be read'] = NEAR_MISSES.find(([pattern]) => pattern.test(start)) ?? [];
  throw unreadable(`The file is ${what}. ${SEND_INSTEAD}`);
}
