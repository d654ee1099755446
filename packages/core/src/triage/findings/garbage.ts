import { Session } from 'node:inspector/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { getHeapStatistics } from 'node:v8';
import { megabytes } from '@foreshore/shared/bytes';

const ALLOWED_GROWTH = megabytes(12);

const heapSize = (): number => getHeapStatistics().used_heap_size;

/**
 * Node lets the heap grow to four times what is in use before it collects, and a large import makes that much garbage.
 * Gives a function to call between steps, which collects sooner. The session is within the process and opens no port.
 */
export function garbageLimiter(): () => Promise<void> {
  let least = heapSize();
  return async () => {
    least = Math.min(least, heapSize());
    if (heapSize() < least + ALLOWED_GROWTH) return;
    const session = new Session();
    session.connect();
    await session.post('HeapProfiler.collectGarbage');
    // V8 may still be inside the call that delivered the reply.
    await nextTurn();
    session.disconnect();
    least = heapSize();
  };
}
