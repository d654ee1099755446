import { CLOUDFLARE_ACCOUNT } from '../stand-ins/cloud.ts';
import { addText } from '../world/dns.ts';
import { FAULTS } from '../world/index.ts';
import { DATA_CENTRE, HALCYON } from '../world/places.ts';
import { assetId, type Customer, issueIds, type Scene, until } from './scene.ts';

async function proveByDns(scene: Scene, { api }: Customer, id: string): Promise<void> {
  const { value, rootVerification } = await api.assets.get({ id });
  addText(scene.world.lab, value, rootVerification?.dnsRecord ?? '');
  await api.roots.verify({ id, method: 'dns' });
  await until(
    scene,
    `the proof of ${value}`,
    async () => (await api.assets.get({ id })).rootVerificationStatus === 'verified',
  );
  await api.assets.update({ id, scanMode: 'active' });
}

const untilScanned = (scene: Scene, { api }: Customer): Promise<void> =>
  until(scene, 'the first scan', async () => {
    const { data } = await api.scans.list({ size: 100 });
    return data.length > 0 && data.every(({ state }) => state !== 'queued' && state !== 'running');
  });

/** Verifies the roots as their owners would, and waits for the scans. */
export async function runFirstScan(scene: Scene): Promise<void> {
  const { halcyon, brightwell } = scene;
  const { api } = halcyon;
  await until(scene, 'the feeds', async () =>
    (await api.feeds.list({})).data.every(({ state }) => state !== 'syncing'),
  );
  await proveByDns(scene, halcyon, await assetId(halcyon, 'halcyon.example'));
  const acquired = await api.roots.add({ type: 'domain', value: 'tern-cargo.example', locationId: scene.locationId });
  await proveByDns(scene, halcyon, acquired.id);
  const others = [
    await api.roots.add({ type: 'cidr', value: DATA_CENTRE }),
    await api.roots.add({ type: 'organization', value: HALCYON }),
  ];
  await api.rootApprovals.approve({
    ids: others.map(({ id }) => id),
    authorisedBy: 'Anna Example, head of IT',
    contractReference: 'HF-2291',
  });
  await api.clouds.addDigitalOcean({ apiKey: 'sample-token' });
  await api.clouds.addCloudflare({ accountID: CLOUDFLARE_ACCOUNT.id, apiToken: 'sample-token' });
  await proveByDns(scene, brightwell, await assetId(brightwell, 'brightwell.example'));
  await untilScanned(scene, halcyon);
  await untilScanned(scene, brightwell);
}

/** Repairs the machines that the history says were repaired, and has the scanner see that for itself. */
export async function makePastRepairs(scene: Scene): Promise<void> {
  const { halcyon, world } = scene;
  const ids: string[] = [];
  for (const fault of FAULTS.filter(({ repairedDaysAgo }) => repairedDaysAgo)) {
    await world.setRepaired(fault.id, true);
    ids.push(...(await issueIds(halcyon, fault.alertId)));
  }
  for (const id of ids) await halcyon.api.issues.retest({ id });
  for (const id of ids)
    await until(scene, 'a retest', async () => (await halcyon.api.issues.get({ id })).retest?.state !== 'running');
}
