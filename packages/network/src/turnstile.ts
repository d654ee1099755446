/** Roughly the microseconds of this process's time that each takes, with the handling of its answer. */
const COSTS = { knock: 40, connection: 150, request: 100, handshake: 2500 };
const IN_ONE_TURN = 5120;

type Effort = keyof typeof COSTS;

/** Waits until a tenant may begin something, or `count` of them together. */
export type Turnstile = (tenantId: string, effort: Effort, count?: number) => Promise<void>;

/**
 * Lets only some milliseconds of work begin in each turn of the event loop. Every query of a transaction takes a turn,
 * so long turns would hold back results and leases. When there is more work than that, tenants take turns.
 */
export function createTurnstile(): Turnstile {
  const queues = new Map<string, { cost: number; pass: () => void }[]>();
  let spent = 0;

  function spend(cost: number): void {
    if (spent === 0) setImmediate(beginTurn);
    spent += cost;
  }

  function beginTurn(): void {
    spent = 0;
    // A tenant that is served goes to the end of the map, and so comes round again.
    for (const [tenantId, queue] of queues) {
      if (spent >= IN_ONE_TURN) return;
      const next = queue.shift();
      queues.delete(tenantId);
      if (!next) continue;
      queues.set(tenantId, queue);
      spend(next.cost);
      next.pass();
    }
  }

  return (tenantId, effort, count = 1) => {
    const cost = count * COSTS[effort];
    if (spent < IN_ONE_TURN) return Promise.resolve(spend(cost));
    const queue = queues.get(tenantId) ?? [];
    queues.set(tenantId, queue);
    return new Promise((pass) => queue.push({ cost, pass }));
  };
}
