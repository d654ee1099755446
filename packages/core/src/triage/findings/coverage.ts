import type { Target } from '@foreshore/ledger/sightings';
import { groupBy } from '@foreshore/shared/collections';
import type { FindingFormat } from '@foreshore/shared/schemas/findings';

// What a scan looked at. It closes a finding, or makes an older report of it outdated, only where it would have seen it.

export type PortState = 'checked' | 'closed' | 'unknown';

export interface HostLook {
  name?: string;
  address?: string;
  /** A name that the scanner worked out for an address. */
  alias?: string;
  /** In epoch milliseconds. */
  at?: number;
  /** By protocol and number, such as `tcp/443`. */
  ports: Record<string, PortState>;
  /** Of the scanned ports that are not listed. */
  otherPorts: PortState;
  hasLogin?: boolean;
  failedChecks?: string[];
  /** It was down, or the scanner gave up on it. */
  isIncomplete?: boolean;
}

/** What the scanner was asked to do. Where a file does not spell that out, equal settings mean the same ports or checks. */
export interface Settings {
  /** Ranges such as `22,80-90`, by protocol. */
  ports?: Record<string, string>;
  portSetting?: string;
  checks?: string[];
  /** Ranges of plugin ids. */
  checkNumbers?: string;
  checkSetting?: string;
  hasFailed?: boolean;
}

export interface Coverage extends Settings {
  format: FindingFormat;
  includesInfo: boolean;
  hosts: HostLook[];
}

/** Where and how a finding was made. Its sighting keeps this. */
export interface ImportedTarget extends Target, Pick<Settings, 'portSetting' | 'checkSetting'> {
  /** A finding that was typed in has none. */
  format?: FindingFormat;
  check: string;
  title: string;
  needsLogin?: boolean;
  isInfo?: boolean;
}

/** Writes numbers as `1-3,7`. */
export function rangesOf(numbers: number[]): string {
  const all = new Set(numbers);
  const starts = [...all].filter((number) => !all.has(number - 1)).toSorted((one, other) => one - other);
  return starts
    .map((start) => {
      let end = start;
      while (end < Number.MAX_SAFE_INTEGER && all.has(end + 1)) end++;
      return end === start ? start : `${start}-${end}`;
    })
    .join();
}

function matcherOf(text = ''): (number: number) => boolean {
  const ranges = text.split(',').map((range) => range.split('-').map(Number));
  const answers = new Map<number, boolean>();
  return (number) => {
    const answer = answers.get(number) ?? ranges.some(([first = 0, last = first]) => number >= first && number <= last);
    answers.set(number, answer);
    return answer;
  };
}

/** Gives the time at which a scan would have seen a finding, or undefined if it did not look for it there. */
export function whenCovered(coverage: Coverage): (target: ImportedTarget) => number | undefined {
  const { format, ports, portSetting, checks, checkNumbers, checkSetting, hasFailed, includesInfo } = coverage;
  const looks = hasFailed ? [] : coverage.hosts.filter(({ isIncomplete }) => !isIncomplete);
  const byAddress = groupBy(looks, ({ address }) => address);
  const byName = groupBy(looks, ({ name, alias }) => name ?? alias);
  const scanned = new Map(Object.entries(ports ?? {}).map(([protocol, ranges]) => [protocol, matcherOf(ranges)]));
  const hasPlugin = matcherOf(checkNumbers);

  function stateOf(look: HostLook, target: ImportedTarget): PortState {
    const { port, protocol = 'tcp' } = target;
    if (!port) return 'checked';
    const wasScanned = ports ? scanned.get(protocol)?.(port) : target.portSetting === portSetting;
    return look.ports[`${protocol}/${port}`] ?? (wasScanned ? look.otherPorts : 'unknown');
  }

  function didRun(look: HostLook, target: ImportedTarget): boolean {
    const [check = ''] = target.check.split(':');
    if (look.failedChecks?.includes(check) || (target.needsLogin && !look.hasLogin)) return false;
    if (checkNumbers) return hasPlugin(Number(check));
    return !checks || checks.includes(check) || target.checkSetting === checkSetting;
  }

  return (target) => {
    const { name, address, isOfSite } = target;
    if (target.format !== format || (target.isInfo && !includesInfo)) return undefined;
    const near = address && !(isOfSite && name) ? byAddress.get(address) : byName.get(name);
    return near?.find((look) => {
      const state = stateOf(look, target);
      const isSameName = !name || name === (look.name ?? look.alias);
      return state === 'closed' || (state === 'checked' && isSameName && didRun(look, target));
    })?.at;
  };
}
