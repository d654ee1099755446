import { makeReports, organiseAssets, triageIssues } from './decisions.ts';
import { generateHistory } from './history.ts';
import { makePastRepairs, runFirstScan } from './scan.ts';
import type { Scene } from './scene.ts';

export async function seed(scene: Scene): Promise<void> {
  await runFirstScan(scene);
  await organiseAssets(scene);
  const repairsBegan = new Date();
  await makePastRepairs(scene);
  await generateHistory(scene, repairsBegan);
  await triageIssues(scene);
  await makeReports(scene);
}
