import { readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

/** Seconds of processor time, by who used them. A busy machine changes these little. */
export type ProcessorTime = Record<"the worker's main thread" | 'its other threads' | 'Postgres' | 'the API', number>;

const childrenOf = (pid: string): string[] =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);

/** The first two fields count a process's own time, and the next two that of its children that have ended. */
function secondsIn(folder: string, fields: 2 | 4): number {
  const [, stat = ''] = readFileSync(`${folder}/stat`, 'utf8').split(') ');
  return stat
    .split(' ')
    .slice(11, 11 + fields)
    .reduce((sum, ticks) => sum + Number(ticks) / TICKS_PER_SECOND, 0);
}

const withChildren = (pid: string): number =>
  childrenOf(pid).reduce((sum, child) => sum + withChildren(child), secondsIn(`/proc/${pid}`, 4));

/** `product` is the process of `foreshore start`. */
export const workerOf = (product: string): string =>
  childrenOf(product).find((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').endsWith('\0worker\0')) ?? '';

export function processorTimeOf(product: string): ProcessorTime {
  const worker = workerOf(product);
  const [inAll, inApi, inWorker] = [withChildren(product), secondsIn(`/proc/${product}`, 2), withChildren(worker)];
  const inMainThread = secondsIn(`/proc/${worker}/task/${worker}`, 2);
  return {
    "the worker's main thread": inMainThread,
    'its other threads': inWorker - inMainThread,
    Postgres: inAll - inApi - inWorker,
    'the API': inApi,
  };
}
