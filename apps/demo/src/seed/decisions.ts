import { days, fromNow } from '@foreshore/shared/time';
import { assetId, issueIds, type Scene, until } from './scene.ts';

const TAGS = {
  production: ['www.halcyon.example', 'portal.halcyon.example', 'api.halcyon.example', 'track.halcyon.example'],
  'to retire': ['legacy.halcyon.example', 'ftp.halcyon.example'],
  acquisition: ['tern-cargo.example', 'db.tern-cargo.example'],
};

/** What a team does with its inventory in the first weeks. */
export async function organiseAssets({ halcyon, people }: Scene): Promise<void> {
  const { api } = halcyon;
  const idsOf = (...values: string[]): Promise<string[]> => Promise.all(values.map((value) => assetId(halcyon, value)));
  for (const [tag, values] of Object.entries(TAGS))
    await api.assetActions.update({ ids: await idsOf(...values), addTags: [tag] });
  await api.assetActions.update({
    ids: await idsOf('legacy.halcyon.example'),
    comment: 'The customs desk still depends on this. It moves to the portal in spring.',
  });
  await api.assetActions.update({ ids: await idsOf('editor@halcyon.example'), falsePositive: true });
  await api.assetActions.declineCandidates({
    ids: [await assetId(halcyon, 'portside-agents.example', { isRootCandidate: true })],
  });
  await api.exclusions.add({ kind: 'subtree', value: 'cranes.halcyon.example', reason: 'Crane controls. Never scan.' });

  for (const [name, values] of [
    ['Customer facing', TAGS.production],
    ['Tern Cargo', ['tern-cargo.example']],
  ] as const) {
    const assets = (await idsOf(...values)).map((id) => ({ id, includeChildren: true }));
    await api.groups.create({ name, assets, members: [{ id: people.engineer }] });
  }
}

export async function triageIssues({ halcyon, people }: Scene): Promise<void> {
  const { api } = halcyon;
  await api.issues.updateStatus({
    ids: await issueIds(halcyon, 'tls-deprecated-protocol'),
    status: 'accepted',
    note: 'The handheld scanners in the yard need TLS 1.0 until they are replaced.',
    acceptedUntil: Math.floor(fromNow(days(60)).getTime() / 1000),
  });
  await api.issues.updateStatus({
    ids: await issueIds(halcyon, 'CVE-2019-11043'),
    status: 'fp',
    note: 'PHP runs as an Apache module here, not through FPM.',
  });
  await api.rules.add({ action: 'accept', alertId: 'public-api-description', reason: 'Our API is public on purpose.' });
  for (const alertId of ['CVE-2024-23897', 'redis-no-auth', 'exposed-env-file'])
    await api.issues.assign({ ids: await issueIds(halcyon, alertId), assigneeId: people.engineer });
  await api.issues.assign({ ids: await issueIds(halcyon, 'CVE-2021-41773'), assigneeId: people.owner });
}

/** Someone presses Verify before the record is published, which leaves an error in the events. */
export async function failToVerify(scene: Scene): Promise<void> {
  const { api } = scene.halcyon;
  const { id } = await api.roots.add({ type: 'domain', value: 'halcyon-air.example' });
  await api.roots.verify({ id, method: 'dns' });
  await until(scene, 'a proof', async () => (await api.assets.get({ id })).rootVerificationStatus !== 'running');
}
