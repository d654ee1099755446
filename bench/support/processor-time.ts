import { readFileSync } from 'node:fs';
import { codeOf } from '@foreshore/shared/errors';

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

export const withChildren = (pid: string): number =>
  childrenOf(pid).reduce((sum, child) => sum + withChildren(child), secondsIn(`/proc/${pid}`, 4));

/** `product` is the process of `foreshore start`. */
export const workerOf = (product: string): string =>
  childrenOf(product).find((pid) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').endsWith('\0worker\0')) ?? '';

function readTimes(product: string): ProcessorTime {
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

/** A process of Postgres may end while it is being read. Its time then goes to its parent, so all are read again. */
export function processorTimeOf(product: string, tries = 10): ProcessorTime {
  try {
    return readTimes(product);
  } catch (error) {
    if (tries > 1 && ['ENOENT', 'ESRCH'].includes(codeOf(error) ?? '')) return processorTimeOf(product, tries - 1);
    throw error;
  }
}
