import type { AssetType } from '@foreshore/shared/graph';
import {
  Building2,
  Cloud,
  EthernetPort,
  Globe,
  type LucideIcon,
  Mail,
  Network,
  Server,
  ShieldCheck,
} from 'lucide-react';
import type { Asset, AssetRef } from '../api/types.ts';

interface Presentation {
  label: string;
  plural: string;
  /** Its tab under /assets. */
  tab: string;
  icon: LucideIcon;
}

export const ASSET_KINDS: Record<AssetType, Presentation> = {
  domain: { label: 'Domain', plural: 'Domains', tab: 'domain', icon: Globe },
  ipv4: { label: 'IPv4', plural: 'IPv4', tab: 'ipv4', icon: Server },
  ipv6: { label: 'IPv6', plural: 'IPv6', tab: 'ipv6', icon: Server },
  ssl: { label: 'SSL certificate', plural: 'Certificates', tab: 'ssl', icon: ShieldCheck },
  port: { label: 'Port', plural: 'Ports', tab: 'port', icon: EthernetPort },
  cidr: { label: 'CIDR', plural: 'CIDR', tab: 'cidr', icon: Network },
  email: { label: 'Email', plural: 'Emails', tab: 'email', icon: Mail },
  cloud: { label: 'Cloud', plural: 'Cloud', tab: 'cloud', icon: Cloud },
  organization: { label: 'Organization', plural: 'Organizations', tab: 'org', icon: Building2 },
};

export const assetPath = ({ type, id }: AssetRef): string => `/assets/${ASSET_KINDS[type].tab}/${id}`;

/** A certificate's value is its hash, so it goes by its first name where the metadata is at hand. */
export function nameOf({ type, value, metadata }: Pick<Asset, 'type' | 'value' | 'metadata'>): string {
  const certificate = type === 'ssl' ? metadata?.sslCertificate : undefined;
  return certificate?.commonNames[0] ?? certificate?.alternativeNames[0] ?? value;
}
