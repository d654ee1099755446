import { type Lookalike, lockInventory, type TenantDb } from '@foreshore/db';
import { type NewEvent, recordEvents } from '@foreshore/runtime/events';
import type { LookalikeKind } from '@foreshore/shared/schemas/lookalikes';
import { days, fromNow, hours } from '@foreshore/shared/time';
import type { DnsRecords } from './dns.ts';
import type { RegistryAnswer } from './registry.ts';

/** A domain that is back within this time is the same one, and keeps its dismissal. Later it is someone's new registration. */
const REMEMBER_GONE = days(30);

/** With more of its names unanswered than this, a search is repeated soon. */
const TOLERATED_SHARE = 0.1;

const RECORD_NAMES = { nameServers: 'name servers', mailServers: 'mail servers', addresses: 'addresses' };

interface Found {
  value: string;
  kind: LookalikeKind;
  records: DnsRecords;
  /** Absent when it was not asked. */
  registry?: RegistryAnswer;
}

export interface Findings {
  registered: Found[];
  free: string[];
  /** What is stored of these stays as it is. */
  unanswered: string[];
}

function problemOf({ records, registry }: Found): string | null {
  const failed = Object.entries(RECORD_NAMES).filter(([field]) => !records[field as keyof DnsRecords]);
  const problems = [
    failed.length > 0 && `DNS did not answer for its ${failed.map(([, name]) => name).join(', ')}.`,
    registry && 'problem' in registry && registry.problem,
    registry && 'isFree' in registry && 'The registry has no record of it.',
  ];
  return problems.filter(Boolean).join(' ') || null;
}

function save(db: TenantDb, rootId: string, found: Found): Promise<Lookalike> {
  const { tenantId } = db;
  const { value, kind, records, registry } = found;
  const data = {
    ...records,
    ...(registry && 'registrar' in registry && { ...registry, registryReadAt: new Date() }),
    problem: problemOf(found),
    lastSeenAt: new Date(),
    goneAt: null,
  };
  return db.lookalike.upsert({
    where: { tenantId_value: { tenantId, value } },
    create: { tenantId, rootId, value, kind, ...data },
    update: data,
  });
}

function newsOf(assetId: string, { value, registeredAt, mailServers, addresses }: Lookalike): NewEvent {
  const has = (records: unknown): boolean => Array.isArray(records) && records.length > 0;
  const data = { value, registeredAt, hasMail: has(mailServers), hasWeb: has(addresses) };
  return { action: 'lookalike-found', assetId, data };
}

/** A root's first answers are told as one count. After that each new domain is told by itself. */
export async function recordSearch(tenantDb: TenantDb, rootId: string, findings: Findings): Promise<void> {
  const db = await lockInventory(tenantDb);
  const { tenantId } = db;
  const { registered, free, unanswered } = findings;
  const search = await db.lookalikeSearch.findFirst({ where: { tenantId, rootId } });
  if (!search) return;
  const isFirstAnswer = (value: string): boolean => !search.searchedAt || search.neverAnswered.includes(value);

  await db.lookalike.deleteMany({ where: { tenantId, goneAt: { lt: fromNow(-REMEMBER_GONE) } } });
  await db.lookalike.updateMany({
    where: { tenantId, value: { in: free }, goneAt: null },
    data: { goneAt: new Date() },
  });
  await db.lookalike.updateMany({
    where: { tenantId, value: { in: unanswered } },
    data: { problem: 'DNS did not answer in the last search.' },
  });
  const known = await db.lookalike.findMany({ where: { tenantId }, select: { value: true } });
  const knownValues = new Set(known.map(({ value }) => value));
  const added: Lookalike[] = [];
  for (const found of registered) {
    const row = await save(db, rootId, found);
    if (!knownValues.has(row.value)) added.push(row);
  }

  const news = added.filter(({ value }) => !isFirstAnswer(value)).map((row) => newsOf(rootId, row));
  const count = added.length - news.length;
  const summary: NewEvent[] = count > 0 ? [{ action: 'lookalikes-listed', assetId: rootId, data: { count } }] : [];
  await recordEvents(db, [...summary, ...news]);

  const tried = registered.length + free.length + unanswered.length;
  await db.lookalikeSearch.updateMany({
    where: { tenantId, rootId },
    data: {
      searchedAt: new Date(),
      dueAt: fromNow(unanswered.length > tried * TOLERATED_SHARE ? hours(1) : days(1)),
      tried,
      unanswered: unanswered.length,
      neverAnswered: unanswered.filter(isFirstAnswer),
    },
  });
}
