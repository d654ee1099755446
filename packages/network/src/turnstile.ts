import { seconds } from '@foreshore/shared/time';
import { realClock } from './clock.ts';

/** Roughly the microseconds of this process's time that each takes, with the handling of its answer. */
const COSTS = { knock: 40, connection: 150, request: 250, pipeline: 750, start: 1000, handshake: 1500 };

/** Every query of a transaction takes a turn, so on the main thread long turns would hold back results and leases. */
export const ROOM_IN_TURN = { onMainThread: 5120, onOwnThread: 25_600 };

/** New runs wait for those under way. After this long they take their turns like the rest, since a sweep may never let up. */
const LONGEST_WAIT_TO_START = seconds(5);

type Effort = keyof typeof COSTS;

/** Whose work a run is. Runs of one `kind` go through the same code. */
export interface Work {
  tenantId: string;
  kind: string;
}

/** Waits until a run may begin something, or `count` of them together. */
export type Turnstile = (work: Work, effort: Effort, count?: number) => Promise<void>;

/** A tenant's runs that wait to do the same thing, the earliest first. */
type Cohort = { cost: number; dueAt: number; pass: () => void }[];

/** The first entry that is wanted, or else the very first. It goes to the end of the map, and so comes round again. */
function nextIn<Value>(
  map: Map<string, Value>,
  isWanted: (value: Value) => boolean = () => true,
): [key: string, value: Value] {
  const entries = [...map];
  const [key, value] = (entries.find(([, one]) => isWanted(one)) ?? entries[0]) as [string, Value];
  map.delete(key);
  map.set(key, value);
  return [key, value];
}

function letThrough(cohort: Cohort, room: number): void {
  for (let spent = 0; spent < room;) {
    const next = cohort.shift();
    if (!next) return;
    spent += next.cost;
    next.pass();
  }
}

/**
 * Lets `room` microseconds of work begin in each turn of the event loop. Tenants take turns, and a turn goes to one
 * cohort, since code that runs many times over stays in the processor's caches.
 */
export function createTurnstile(room = ROOM_IN_TURN.onMainThread, clock = realClock): Turnstile {
  const tenants = new Map<string, Map<string, Cohort>>();
  const isDue = ([first]: Cohort): boolean => (first?.dueAt ?? 0) <= clock.now();

  function beginTurn(): void {
    const [tenantId, cohorts] = nextIn(tenants);
    const [name, cohort] = nextIn(cohorts, isDue);
    letThrough(cohort, room);
    if (cohort.length === 0) cohorts.delete(name);
    if (cohorts.size === 0) tenants.delete(tenantId);
    if (tenants.size > 0) setImmediate(beginTurn);
  }

  return ({ tenantId, kind }, effort, count = 1) => {
    if (tenants.size === 0) setImmediate(beginTurn);
    const name = `${kind} ${effort}`;
    const cohorts = tenants.get(tenantId) ?? new Map<string, Cohort>();
    const cohort = cohorts.get(name) ?? [];
    tenants.set(tenantId, cohorts.set(name, cohort));
    const dueAt = effort === 'start' ? clock.now() + LONGEST_WAIT_TO_START : 0;
    return new Promise((pass) => cohort.push({ cost: count * COSTS[effort], dueAt, pass }));
  };
}
