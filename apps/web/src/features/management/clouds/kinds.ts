import type { Subject } from '@foreshore/shared/abilities';
import { CLOUD_PROVIDERS, type CloudProvider, CLOUDS } from '@foreshore/shared/clouds';
import { Cloud } from 'lucide-react';
import type { Choice } from '../add/kinds.ts';

export interface CloudKind extends Choice {
  provider: CloudProvider;
  subject: Subject;
}

const SUMMARIES: Record<CloudProvider, string> = {
  aws: 'Reads an account in every region, through a role that you create.',
  gcp: 'Reads a project, with the key of a service account.',
  azure: 'Reads a subscription, as an application with the Reader role.',
  digitalocean: 'Reads a team, with a read-only token.',
  cloudflare: 'Reads zones and records, and checks the origins of proxied names.',
};

export const CLOUD_KINDS: CloudKind[] = CLOUD_PROVIDERS.map((provider) => ({
  provider,
  path: provider === 'digitalocean' ? 'digitalOcean' : provider,
  title: CLOUDS[provider].name,
  subject: CLOUDS[provider].subject,
  icon: Cloud,
  summary: SUMMARIES[provider],
}));
