import { setFlagsFromString } from 'node:v8';

let running = 0;

/** V8 lets the heap grow to four times what is in use before it collects, and a large file makes garbage that fast. */
export async function sparingMemory<T>(work: () => Promise<T>, growthPercent = 50): Promise<T> {
  if (running++ === 0) setFlagsFromString(`--heap-growing-percent=${growthPercent}`);
  try {
    return await work();
  } finally {
    if (--running === 0) setFlagsFromString('--heap-growing-percent=0');
  }
}
