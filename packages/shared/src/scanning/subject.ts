import type { Access, AssetKey } from '../graph.ts';
import { bracketed, parseEndpoint } from '../values/addresses.ts';

export interface SubjectAsset extends AssetKey {
  id: string;
  isRoot: boolean;
  access: Access;
  /** It is seen from within the tenant's own network. */
  isInside?: boolean;
  /** Known while work is planned, and so in a probe's `when`. */
  standing?: string;
}

/** What one run of a probe is about. */
export interface Subject {
  asset: SubjectAsset;
  /** Tells apart several runs of a probe on one asset. Usually empty. */
  target: string;
}

export interface PortSubject extends Subject {
  address: string;
  port: number;
}

export interface SiteEndpoint {
  port: number;
  isTls: boolean;
  /** What it speaks, inside TLS if it has that. */
  service: string | null;
}

/** A port that speaks HTTP or TLS, under one of the customer's names. The asset is the name, or the address if it has none. */
export interface Site extends PortSubject, SiteEndpoint {
  host: string;
  /** Such as `https://example.com:8443`. */
  origin: string;
}

/** Where a task runs: the schedule's columns that a subject is made from. */
export interface Placement extends Subject {
  address: string | null;
  site: SiteEndpoint | null;
}

export function addressOf({ type, value }: AssetKey): string | null {
  if (type === 'ipv4' || type === 'ipv6') return value;
  return type === 'port' ? (parseEndpoint(value)?.address ?? null) : null;
}

export function subjectOf({ asset, target, address, site }: Placement): Subject | PortSubject | Site {
  if (site && address) {
    const { origin } = new URL(`${site.isTls ? 'https' : 'http'}://${bracketed(asset.value)}:${site.port}`);
    return { asset, target, address, ...site, host: asset.value, origin };
  }
  return { asset, target, ...(asset.type === 'port' && parseEndpoint(asset.value)) };
}

/** What is the customer's. */
export interface Scope {
  /** The root that the subject belongs to. */
  root: AssetKey;
  /** Whether a name lies under one of the tenant's verified roots. */
  owns: (name: string) => boolean;
}
