import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lockInventory, type Prisma, type TenantDb } from '@foreshore/db';
import { chunks } from '@foreshore/shared/collections';
import {
  type FindingImportOptions,
  type FindingImportResult,
  MAX_SOURCE_LENGTH,
  sourceName,
} from '@foreshore/shared/schemas/findings';
import { storableJson } from '@foreshore/shared/text';
import split from 'split2';
import { type Coverage, whenCovered } from './coverage.ts';
import { garbageLimiter } from './garbage.ts';
import { type Bytes, lastLookAt, readScanFile, type ScanFile, type SpooledFinding } from './read-file.ts';
import { closeMissing, type Handles, type Loading, recordFindings, recordHosts, type Sighted } from './steps.ts';
import { createTally } from './tally.ts';

const FINDINGS_IN_STEP = 150;
const HOSTS_IN_STEP = 200;

interface Context {
  inTenant: <T>(work: (db: TenantDb) => Promise<T>) => Promise<T>;
}

async function* batchesIn(spool: FileHandle): AsyncIterable<SpooledFinding[]> {
  let [batch, size]: [SpooledFinding[], number] = [[], 0];
  for await (const line of spool.createReadStream({ start: 0 }).pipe(split())) {
    const finding = JSON.parse(line as string) as SpooledFinding;
    batch.push(finding);
    if ((size += finding.cves?.length || 1) < FINDINGS_IN_STEP) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

function sourceOf({ format, tools }: ScanFile): string {
  const name = storableJson(tools.toSorted().join(' + ').replaceAll(',', '').slice(0, MAX_SOURCE_LENGTH));
  return sourceName.safeParse(name).data ?? format;
}

/** Scans are ordered by their own time, and by when they were first loaded if that is the same. */
async function laterScans(
  db: TenantDb,
  source: string,
  file: ScanFile,
  loadedAt: Date,
): Promise<Loading['isSuperseded']> {
  const earliest = file.hosts.reduce((least, { at = least }) => Math.min(least, at), loadedAt.getTime());
  const others = await db.findingImport.findMany({
    where: { tenantId: db.tenantId, source, digest: { not: file.digest }, scannedAt: { gte: new Date(earliest) } },
  });
  const scans = others.map(({ coverage, createdAt }) => ({
    createdAt,
    coveredAt: whenCovered(coverage as unknown as Coverage),
  }));
  return (target, at) =>
    scans.some(({ coveredAt, createdAt }) => {
      const other = coveredAt(target) ?? 0;
      return other > at || (other === at && createdAt > loadedAt);
    });
}

/** Dates the file's hosts, finds the scans that are newer, and enters the file in the history. */
async function begin(
  db: TenantDb,
  file: ScanFile,
  options: FindingImportOptions,
): Promise<{ loading: Loading; coverage: Coverage; scannedAt: Date; firstLoadedAt?: Date }> {
  const { tenantId, actorId } = db;
  const { format, settings, digest } = file;
  const source = options.source ?? sourceOf(file);
  const earlier = await db.findingImport.findFirst({ where: { tenantId, source, digest }, omit: { coverage: true } });
  // A file that was loaded before keeps its place in time, even if it has no date.
  const loadedAt = earlier?.createdAt ?? new Date();
  const undatedAt = options.scannedAt?.getTime() ?? lastLookAt(file.hosts) ?? Infinity;
  const hosts = file.hosts.map((host) => ({ ...host, at: Math.min(host.at ?? undatedAt, loadedAt.getTime()) }));
  const scannedAt = new Date(lastLookAt(hosts) ?? loadedAt);
  const looks = hosts.map((host) => ({ ...host, label: undefined, index: undefined, openPorts: undefined }));
  const coverage: Coverage = storableJson({ ...settings, format, includesInfo: options.includeInfo, hosts: looks });

  if (!options.dryRun && !earlier) {
    const entry = {
      tenantId,
      source,
      format,
      digest,
      scannedAt,
      fileName: options.name,
      createdBy: actorId,
      createdAt: loadedAt,
    };
    await db.findingImport.createMany({
      data: { ...entry, coverage: coverage as unknown as Prisma.InputJsonObject },
      skipDuplicates: true,
    });
  }
  const dated = { ...file, hosts };
  const isSuperseded = await laterScans(db, source, dated, loadedAt);
  const loading = { source, file: dated, reported: new Set<string>(), refused: new Set<string>(), isSuperseded };
  return { loading, coverage, scannedAt, firstLoadedAt: earlier?.counts ? earlier.createdAt : undefined };
}

async function load(
  { inTenant }: Context,
  bytes: Bytes,
  options: FindingImportOptions,
  spool: FileHandle,
): Promise<FindingImportResult> {
  const { dryRun } = options;
  const file = await readScanFile(bytes, options, spool);
  // Every clean run gives the same bytes when they hold no date, and each is a new look.
  if (file.findingsCount === 0 && !lastLookAt(file.hosts) && !options.scannedAt) file.digest = randomUUID();
  const { loading, coverage, scannedAt, firstLoadedAt } = await inTenant((db) => begin(db, file, options));
  const step = <T>(work: (handles: Handles) => Promise<T>): Promise<T> =>
    inTenant(async (db) => work({ db, locked: dryRun ? undefined : await lockInventory(db) }));

  const tally = createTally();
  const limitGarbage = garbageLimiter();
  for (const hosts of chunks(loading.file.hosts, HOSTS_IN_STEP))
    tally.add(await step((handles) => recordHosts(handles, loading, hosts)));
  for await (const findings of batchesIn(spool)) {
    const outcome = await step((handles) => recordFindings(handles, loading, findings));
    for (const place of outcome.places) loading.reported.add(place);
    for (const place of outcome.refusedPlaces) loading.refused.add(place);
    tally.add(outcome);
    await limitGarbage();
  }
  const coveredAt = whenCovered(coverage);
  let after: Sighted | undefined;
  do {
    const { rows, last } = await step((handles) => closeMissing(handles, loading, coveredAt, after));
    tally.add({ rows });
    after = last;
    await limitGarbage();
  } while (after);

  const { source } = loading;
  const result = tally.result();
  if (!dryRun && !firstLoadedAt) {
    await inTenant((db) =>
      db.findingImport.updateMany({
        where: { tenantId: db.tenantId, source, digest: file.digest },
        data: { counts: result.counts },
      }),
    );
  }
  const again = firstLoadedAt ? [`This file was loaded before, on ${firstLoadedAt.toISOString().slice(0, 10)}.`] : [];
  return { dryRun, source, format: file.format, scannedAt, notes: [...again, ...file.notes], ...result };
}

/**
 * Loads another scanner's file. Nothing is recorded until all of it has been read, and then in short transactions, so
 * that scans and people go on working. If that is cut short, loading the file again completes it.
 */
export async function importFindings(
  context: Context,
  bytes: Bytes,
  options: FindingImportOptions,
): Promise<FindingImportResult> {
  const path = join(tmpdir(), `foreshore-findings-${randomUUID()}.part`);
  const spool = await open(path, 'ax+', 0o600);
  try {
    // It stays readable while it is open, and no crash can leave it behind.
    await rm(path);
    return await load(context, bytes, options, spool);
  } finally {
    await spool.close();
  }
}
