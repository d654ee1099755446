import { failToVerify, makeReports, organiseAssets, triageIssues, writeToProvider } from './decisions.ts';
import { generateHistory } from './history.ts';
import { connectIntegrations, openTickets } from './integrations.ts';
import { makePastRepairs, runFirstScan } from './scan.ts';
import type { Scene } from './scene.ts';

export async function seed(scene: Scene): Promise<void> {
  await runFirstScan(scene);
  await organiseAssets(scene);
  await connectIntegrations(scene);
  const repairsBegan = new Date();
  await makePastRepairs(scene);
  await generateHistory(scene, repairsBegan);
  await triageIssues(scene);
  await openTickets(scene);
  await writeToProvider(scene);
  await failToVerify(scene);
  await makeReports(scene);
}
