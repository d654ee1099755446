import { type RootType, WIDEST_PREFIX } from '@foreshore/shared/values/roots';
import { Building2, Globe, type LucideIcon, Network, Server } from 'lucide-react';
import { ROOTS_PATH } from '../management-page.tsx';

export const ADD_PATH = `${ROOTS_PATH}/new`;

export interface Choice {
  /** Its page, under `ADD_PATH`. */
  path: string;
  title: string;
  icon: LucideIcon;
  summary: string;
  isRecommended?: boolean;
}

export interface RootKind extends Choice {
  type: RootType;
  label: string;
  placeholder: string;
  whenEmpty: string;
  steps: string[];
}

const APPROVAL = 'An operator approves it, and records who authorised scanning. Until then nothing is sent to it.';

export const ROOT_KINDS: RootKind[] = [
  {
    path: 'domain',
    type: 'domain',
    title: 'Domain Name',
    icon: Globe,
    isRecommended: true,
    summary: 'Finds its subdomains, addresses, ports and certificates.',
    label: 'Domain',
    placeholder: 'example.com',
    whenEmpty: 'Domain is required.',
    steps: [
      'Enter the domain that you registered, without "www". A pasted link works too.',
      'Prove that you own it, with a DNS record or a file on its site.',
      'Scanning starts by itself, and results appear as they are found.',
    ],
  },
  {
    path: 'organization',
    type: 'organization',
    title: 'Organization',
    icon: Building2,
    summary: 'Suggests domains and ranges that are registered to it.',
    label: 'Organization name',
    placeholder: 'Example Holdings Ltd',
    whenEmpty: 'Organization name is required.',
    steps: [
      'Enter the legal name, as it stands in registrations and certificates.',
      'An operator approves it.',
      'What bears the name appears under Candidates, for you to approve or decline.',
    ],
  },
  {
    path: 'ipAddress',
    type: 'ipv4',
    title: 'IP Address',
    icon: Server,
    summary: 'Scans one IPv4 or IPv6 address that no name points to.',
    label: 'IP address',
    placeholder: '192.0.2.7',
    whenEmpty: 'Value must be a valid IPv4 or IPv6 address.',
    steps: ['Enter an address that is yours alone, not one of a shared host.', APPROVAL, 'Its ports are scanned.'],
  },
  {
    path: 'cidr',
    type: 'cidr',
    title: 'CIDR',
    icon: Network,
    summary: 'Finds the addresses in use in a range, and scans them.',
    label: 'CIDR',
    placeholder: '192.0.2.0/24',
    whenEmpty: 'CIDR is required',
    steps: [
      `Enter a range that is assigned to you: at most a /${WIDEST_PREFIX.ipv4}, or a /${WIDEST_PREFIX.ipv6} for IPv6.`,
      APPROVAL,
      'Add exclusions first for any address in it that must be left alone.',
    ],
  },
];
