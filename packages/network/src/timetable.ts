import { crc32 } from 'node:zlib';

const NANOSECONDS = 1e6;

/** Addresses are placed by a hash. The rare two that meet share one pace, so neither goes too fast. */
const PLACES = 2 ** 18;
const MOMENTS_OF_ADDRESS = 4;
const MOMENTS_OF_PROCESS = 2;

/** A time on the clock that all of a process's threads can read and move. It starts at 0. */
export interface Moment {
  read(): number;
  /** Moves it to `earliest` if it is before that, and then on by `length`. Returns where that length begins. */
  advance(earliest: number, length?: number): number;
}

export type AddressMoments = Record<'connections' | 'requests' | 'slowUntil' | 'complaintUntil', Moment>;

/** When the next of each thing may be sent. */
export interface Timetable {
  /** A timetable that is opened on this in another thread is the same one. */
  memory: SharedArrayBuffer;
  dns: Moment;
  /** For the operator's cap on all addresses together. */
  overall: Moment;
  of(address: string): AddressMoments;
}

function momentIn(cells: BigInt64Array, index: number): Moment {
  return {
    read: () => Number(Atomics.load(cells, index)) / NANOSECONDS,
    advance(earliest, length = 0) {
      for (;;) {
        const held = Atomics.load(cells, index);
        const start = Math.max(Number(held) / NANOSECONDS, earliest);
        const end = BigInt(Math.round((start + length) * NANOSECONDS));
        if (Atomics.compareExchange(cells, index, held, end) === held) return start;
      }
    },
  };
}

export function openTimetable(
  memory = new SharedArrayBuffer((MOMENTS_OF_PROCESS + PLACES * MOMENTS_OF_ADDRESS) * BigInt64Array.BYTES_PER_ELEMENT),
): Timetable {
  const cells = new BigInt64Array(memory);
  return {
    memory,
    dns: momentIn(cells, 0),
    overall: momentIn(cells, 1),
    of(address) {
      const first = MOMENTS_OF_PROCESS + (crc32(address) % PLACES) * MOMENTS_OF_ADDRESS;
      return {
        connections: momentIn(cells, first),
        requests: momentIn(cells, first + 1),
        slowUntil: momentIn(cells, first + 2),
        complaintUntil: momentIn(cells, first + 3),
      };
    },
  };
}
