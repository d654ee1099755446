import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { seconds } from '@foreshore/shared/time';
import { LRUCache } from 'lru-cache';

/**
 * A small batch costs nearly as much as a large one. So once a key has used up a head start, the next batch is left to
 * fill for this many times as long as the last one took.
 */
const REST = 3;
const HEAD_START = seconds(3);
const LONGEST_PAUSE = seconds(0.5);

interface Waiting<Item, Answer> {
  item: Item;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}

interface Batching<Item, Answer> {
  /** Items with the same key go together. */
  keyOf(item: Item): string;
  most: number;
  /** Answers the items in their order. */
  together(items: [Item, ...Item[]]): Promise<Answer[]>;
  /** For each item of a batch that failed, so that a bad one fails only itself. By default they all fail. */
  alone?(item: Item, error: unknown): Promise<Answer>;
}

/** Items that arrive while a batch is under way go into the next, so batches grow with the load and nothing waits without it. */
export function inBatches<Item, Answer>(batching: Batching<Item, Answer>): (item: Item) => Promise<Answer> {
  const queues = new Map<string, Waiting<Item, Answer>[]>();
  const restedAt = new LRUCache<string, number>({ max: 1000 });

  function pauseAfter(key: string, began: number): number {
    const now = performance.now();
    const rested = Math.max(restedAt.get(key) ?? 0, began) + (REST + 1) * (now - began);
    const pause = Math.min(rested - now - HEAD_START, LONGEST_PAUSE);
    restedAt.set(key, now + HEAD_START + pause);
    return pause;
  }

  async function answer(batch: Waiting<Item, Answer>[]): Promise<void> {
    try {
      const answers = await batching.together(batch.map(({ item }) => item) as [Item, ...Item[]]);
      batch.forEach((waiting, index) => waiting.resolve(answers[index] as Answer));
    } catch (error) {
      for (const waiting of batch) {
        await (batching.alone?.(waiting.item, error) ?? Promise.reject(error)).then(
          (given) => waiting.resolve(given),
          (reason: unknown) => waiting.reject(reason),
        );
      }
    }
  }

  async function drain(key: string, queue: Waiting<Item, Answer>[]): Promise<void> {
    queues.set(key, queue);
    await nextTurn();
    while (queue.length > 0) {
      const [began, batch] = [performance.now(), queue.splice(0, batching.most)];
      await answer(batch);
      const pause = pauseAfter(key, began);
      if (pause > 0 && Math.max(batch.length, queue.length) < batching.most / 2) await sleep(pause);
    }
    queues.delete(key);
  }

  return (item) =>
    new Promise((resolve, reject) => {
      const key = batching.keyOf(item);
      const queue = queues.get(key);
      if (queue) queue.push({ item, resolve, reject });
      else void drain(key, [{ item, resolve, reject }]);
    });
}
