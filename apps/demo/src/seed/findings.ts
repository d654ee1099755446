import type { Scene } from './scene.ts';

const RESULTS = [
  ['backup-archive', 'Backup archive in the web root', 'medium', 'https://legacy.halcyon.example/site.tar.gz'],
  ['open-redirect', 'Open redirect', 'medium', 'https://portal.halcyon.example/login'],
  ['open-redirect', 'Open redirect', 'medium', 'https://www.portside-agents.example/go'],
];

/** A contractor's nuclei scan, which strayed to someone else's host, and a penetration test's finding. */
export async function importFindings({ halcyon: { api } }: Scene): Promise<void> {
  const lines = RESULTS.map(([id, name, severity, url]) =>
    JSON.stringify({ 'template-id': id, info: { name, severity }, type: 'http', 'matched-at': url }),
  );
  await api.findings.importFile({ name: 'weekly.jsonl', file: lines.join('\n') });
  await api.findings.add({
    name: "A customer can read other customers' shipments",
    target: 'https://portal.halcyon.example/shipments',
    rating: 'high',
    description: 'The portal checks that someone is logged in, but not whose shipment they ask for.',
    evidence: 'The test account opened shipment 48213, which belongs to another customer.',
    solution: "Check the shipment's owner on the server, for every request.",
  });
}
