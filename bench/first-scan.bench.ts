import { applyScanPolicy } from '@foreshore/core/scans';
import { systemDb } from '@foreshore/db/system';
import { chunks } from '@foreshore/shared/collections';
import { startWorker } from '@foreshore/worker';
import { withInstallation } from './support/installation.ts';
import { report, reportPeakMemory, timed, until } from './support/measure.ts';

const ROOT = 'company.example';
const NAMES = Array.from({ length: 200 }, (_, index) => `site-${index}.${ROOT}`);

await withInstallation(async ({ lab, runtime, tenantId }) => {
  lab.host(ROOT).https({ certificate: { names: [ROOT, ...NAMES] } });
  for (const names of chunks(NAMES, 10)) lab.host(names).http().https();

  const db = systemDb(runtime.database);
  const { id } = await db.asset.create({ data: { tenantId, type: 'domain', value: ROOT, isRoot: true } });
  await db.root.create({
    data: { tenantId, assetId: id, verificationToken: '', verificationStatus: 'verified', verifiedAt: new Date() },
  });
  const worker = await startWorker(runtime);

  await timed(`first scan of ${NAMES.length} names on ${NAMES.length / 10} addresses`, async () => {
    await runtime.database.inTenant(tenantId, applyScanPolicy);
    await until(async () => (await db.scan.count({ where: { state: 'completed' } })) > 0);
  });
  report('names found', await db.asset.count({ where: { type: 'domain', standing: 'inventory', isRoot: false } }), '');
  report('open ports found', await db.asset.count({ where: { type: 'port' } }), '');
  reportPeakMemory();
  await worker.stop();
});
