import { runCampaigns } from './campaigns.ts';
import { failToVerify, organiseAssets, triageIssues } from './decisions.ts';
import { workTheQueue } from './desk.ts';
import { importFindings } from './findings.ts';
import { generateHistory } from './history.ts';
import { connectIntegrations, openTickets } from './integrations.ts';
import { findLookalikes } from './lookalikes.ts';
import { setUpProvider } from './provider.ts';
import { makeReports } from './reports.ts';
import { saveQueries } from './saved-queries.ts';
import { makePastRepairs, runFirstScan } from './scan.ts';
import type { Scene } from './scene.ts';
import { setUpTiers } from './tiers.ts';
import { loadTraffic } from './traffic.ts';

export async function seed(scene: Scene): Promise<void> {
  await setUpProvider(scene);
  await runFirstScan(scene);
  await organiseAssets(scene);
  await connectIntegrations(scene);
  const repairsBegan = new Date();
  await makePastRepairs(scene);
  await generateHistory(scene, repairsBegan);
  await triageIssues(scene);
  await openTickets(scene);
  await importFindings(scene);
  await saveQueries(scene);
  await workTheQueue(scene);
  await loadTraffic(scene);
  await findLookalikes(scene);
  await failToVerify(scene);
  await makeReports(scene);
  await setUpTiers(scene);
  await runCampaigns(scene);
}
