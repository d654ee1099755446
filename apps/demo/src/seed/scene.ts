import { setTimeout as sleep } from 'node:timers/promises';
import type { DirectClient } from '@foreshore/api';
import type { Runtime } from '@foreshore/runtime';
import { fromNow, minutes } from '@foreshore/shared/time';
import type { World } from '../world/index.ts';

/** A tenant, and the API as the full account sees it there. */
export interface Customer {
  id: string;
  api: DirectClient;
}

export interface Cast {
  halcyon: Customer;
  brightwell: Customer;
  /** The ids of Halcyon's team. */
  people: { owner: string; engineer: string; auditor: string };
}

export interface Scene extends Cast {
  runtime: Runtime;
  world: World;
  /** Of the location that has the demo's agent. */
  locationId: string;
  signal: AbortSignal;
}

const PATIENCE = minutes(15);

export async function until({ signal }: Scene, what: string, isDone: () => Promise<boolean>): Promise<void> {
  const deadline = fromNow(PATIENCE);
  while (!(await isDone())) {
    if (new Date() > deadline) throw new Error(`The demo waited too long for ${what}`);
    await sleep(250, undefined, { signal });
  }
}

export async function assetId(
  { api }: Customer,
  value: string,
  filter: { isRootCandidate?: true } = {},
): Promise<string> {
  const { data } = await api.assets.list({ valueStartsWith: value, size: 100, ...filter });
  const asset = data.find((one) => one.value === value);
  if (!asset) throw new Error(`The demo's scan did not find ${value}`);
  return asset.id;
}

export async function issueIds({ api }: Customer, alertId: string): Promise<string[]> {
  const { data } = await api.issues.list({ alertId: [alertId], size: 100 });
  if (data.length === 0) throw new Error(`The demo's scan did not find ${alertId}`);
  return data.map(({ id }) => id);
}
