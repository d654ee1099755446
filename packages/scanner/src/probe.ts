import type { ScanNetwork } from '@foreshore/network';
import type { AssetType } from '@foreshore/shared/graph';
import type { Fact } from '@foreshore/shared/scanning/facts';
import type { PortSubject, Scope, Site, Subject } from '@foreshore/shared/scanning/subject';
import type { Verdict } from './check.ts';
import type { BrowserSettings } from './probes/discovery/screenshots/browser.ts';
import type { Reference } from './reference.ts';

/** Thrown by a probe that could not check, when trying again at once would not help: a quota, a missing key. */
export class CouldNotCheck extends Error {}

export interface ProbeContext<Known = undefined, Earlier = undefined> extends Scope {
  network: ScanNetwork;
  /** Aborted when the probe's time is up. */
  signal: AbortSignal;
  /** What the job carries of what the server knows. */
  known: Known;
  /** What the probe named in `after` saw of the same subject. */
  earlier: Earlier;
  tenantId: string;
  reference: Reference;
  browser: BrowserSettings;
  /** Waits some seconds, which is long enough for a service to restart. Until then, a refusal proves nothing. */
  untilSecondLook: () => Promise<void>;
}

/** Anything that yields observations of this kind. It lets checks and followers name a probe without its other types. */
export interface Source<S, Seen> {
  id: string;
  /** For the type checker only. */
  readonly types?: { subject: S; seen: Seen };
}

export interface Probe<S extends Subject = Subject, Seen = unknown, Known = unknown, Earlier = unknown> extends Source<
  S,
  Seen
> {
  /** What it looks at, in the words that coverage shows. */
  title: string;
  accepts: readonly AssetType[] | 'site';
  /** A passive probe gets DNS and the data sources. An active one also gets its subject's address. */
  mode: 'passive' | 'active';
  when?(subject: S): boolean;
  /** Runs it only once another probe has seen the same subject. */
  after?: {
    probe: Source<S, Earlier>;
    when?(seen: Earlier): boolean;
    /** Runs it despite `when` for as long as it has open issues, which could otherwise never close. */
    untilClean?: boolean;
  };
  /** It does not start while this probe is due on the same subject. Both are active, and so share a lane. */
  waitsFor?: Source<S, unknown>;
  /** Splits the work on one asset into parts, each of a few seconds. */
  targets?: readonly string[];
  /** It runs on a proxied name, once for each address behind the proxy. That address is its `target`. */
  asksOrigins?: boolean;
  /** It decides whether a name exists. Every other probe waits for that. */
  confirmsNames?: boolean;
  /** Whether a scan waits for it. By default every scan does, unless the probe has `every`. */
  owedBy?(scan: { allPorts: boolean }): boolean;
  /** Runs it in the background at this interval, outside any scan. */
  every?: number;
  /** The most that run at once in one lane. */
  concurrency?: number;
  /** Its requests take up most of an address's pace. It goes before the lane's other work, so that little of the pace is unused. */
  sendsMany?: boolean;
  timeout?: number;
  /** It uses something that a process has one of, such as the browser. */
  needsMainThread?: boolean;
  /** What it finds has a form that no firewall's page has, so it counts even on a site that blocks the scanner. */
  findsWhenBlocked?: boolean;
  /** Does the I/O. The result is stored, so it must survive JSON. Throwing means "could not check". */
  observe(subject: S, context: ProbeContext<Known, Earlier>): Promise<Seen>;
  interpret?(seen: Seen, subject: S, scope: Scope): Fact[];
  /** What is stored of the observation, when its facts already hold the bulk of it. By default, all. */
  toStore?(seen: Seen): unknown;
  /** By id, for checks that are added at run time and so are in no catalogue. Each must be in the definitions table. */
  verdicts?(seen: Seen): Record<string, Verdict>;
}

export const defineProbe = <Seen, Known = undefined, Earlier = undefined>(
  probe: Probe<Subject, Seen, Known, Earlier> & { accepts: readonly AssetType[] },
): Probe<Subject, Seen, Known, Earlier> => probe;

/** A probe for what does not depend on the name asked for. It runs once for each open port. */
export const definePortProbe = <Seen, Known = undefined, Earlier = undefined>(
  probe: Omit<Probe<PortSubject, Seen, Known, Earlier>, 'accepts' | 'mode'>,
): Probe<PortSubject, Seen, Known, Earlier> => ({ ...probe, accepts: ['port'], mode: 'active' });

/** A probe for what depends on the name asked for. It runs for each name on each port that speaks HTTP or TLS. */
export const defineSiteProbe = <Seen, Known = undefined, Earlier = undefined>(
  probe: Omit<Probe<Site, Seen, Known, Earlier>, 'accepts' | 'mode'>,
): Probe<Site, Seen, Known, Earlier> => ({ ...probe, accepts: 'site', mode: 'active' });

/** Draws further facts from a probe's observation, such as the technologies in a page, with no further traffic. */
export interface Interpreter<S extends Subject = Subject, Seen = unknown, Data = unknown> {
  reads: Source<S, Seen>;
  /** Reference data, such as a feed's. It is called for every observation. */
  load?(reference: Reference): Promise<Data>;
  interpret(seen: Seen, subject: S, context: Scope & { data: Data }): Fact[];
}

export const defineInterpreter = <S extends Subject, Seen, Data = undefined>(
  interpreter: Interpreter<S, Seen, Data>,
): Interpreter<S, Seen, Data> => interpreter;
