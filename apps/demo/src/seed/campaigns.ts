import { directClient } from '@foreshore/api';
import type { Scene } from './scene.ts';

/** The provider's campaign across both companies, and one that Halcyon's engineer runs for Halcyon alone. */
export async function runCampaigns({ runtime, halcyon, people }: Scene): Promise<void> {
  const providers = await halcyon.api.campaigns.create({
    name: 'Apache path traversal',
    cves: ['CVE-2021-41773', 'CVE-2021-42013'],
    advice: 'Upgrade to Apache 2.4.51 or later today. Then search the access logs for requests that hold ".%2e/".',
  });
  await halcyon.api.campaigns.send({ id: providers.id, verdicts: ['affected', 'version-unknown', 'clear'] });

  const { campaigns } = directClient(runtime, people.engineer, halcyon.id);
  const own = await campaigns.create({
    name: 'regreSSHion',
    cves: ['CVE-2024-6387'],
    advice: 'Upgrade OpenSSH to 9.8. Until then, set LoginGraceTime to 0.',
  });
  await campaigns.send({ id: own.id });
}
