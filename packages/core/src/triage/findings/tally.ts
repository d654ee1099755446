import type { ReportedAsset } from '@foreshore/ledger/imports';
import type { Target } from '@foreshore/ledger/sightings';
import { type FindingImportResult, type FindingRow, MAX_LISTED_FINDINGS } from '@foreshore/shared/schemas/findings';
import { bracketed } from '@foreshore/shared/values/addresses';

/** What an import did, or would do. */
export interface Outcome {
  rows: FindingRow[];
  leftOut: FindingImportResult['leftOut'];
  added: ReportedAsset[];
}

export interface Tally {
  add: (outcome: Partial<Outcome>) => void;
  result: () => Pick<FindingImportResult, 'counts' | 'rows' | 'leftOut' | 'assetsAdded'>;
}

export function describeTarget({ name, address = '', port }: Target): string {
  return port ? `${name ?? bracketed(address)}:${port}` : (name ?? address);
}

/** Counts all that it is given, and keeps the first rows of each status. */
export function createTally(): Tally {
  const counts = { new: 0, merged: 0, reopened: 0, closed: 0, existing: 0, duplicate: 0, outdated: 0, refused: 0 };
  const listed: FindingRow[] = [];
  const outside = new Map<string, Outcome['leftOut'][number]>();
  const assets = new Set<string>();
  return {
    add({ rows = [], leftOut = [], added = [] }) {
      for (const row of rows) if (++counts[row.status] <= MAX_LISTED_FINDINGS) listed.push(row);
      for (const one of leftOut)
        outside.set(one.target, { ...one, findings: one.findings + (outside.get(one.target)?.findings ?? 0) });
      for (const { value } of added) assets.add(value);
    },
    result: () => ({ counts, rows: listed, leftOut: [...outside.values()], assetsAdded: assets.size }),
  };
}
