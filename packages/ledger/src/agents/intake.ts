import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { unpackText } from '@foreshore/network';
import { createAllowance } from '@foreshore/runtime/allowance';
import { megabytes } from '@foreshore/shared/bytes';
import { MAX_REPORTS } from '@foreshore/shared/scanning/agent';
import { seconds } from '@foreshore/shared/time';
import type { Message } from '../mailbox/index.ts';

/** How much of the main thread's time one party's reports may take. */
const TIME = { perSecond: seconds(0.2), burst: seconds(2) };

/** An estimate for the work that is not timed: fetching the bytes, unpacking them, and writing them to Postgres. */
const TIME_PER_BYTE = seconds(0.01) / megabytes(1);

/** A batch that holds the thread for longer than this stalls every tenant, so the rest of its time counts several times. */
const STALL = { after: seconds(0.1), weight: 4 };

/** Reports stay in memory until they are recorded. After this much JSON, a party waits for that. */
const UNRECORDED = megabytes(24);

interface Reader {
  /** Whether any job waits for this agent. */
  isAwaited(agentId: string): boolean;
  /** `json` is undefined if the batch is too large or cannot be unpacked. */
  read(message: Message, json: string | undefined): void;
  /** Resolves when the reports that were read from the party so far have been recorded. */
  whenRecorded(partyId: string): Promise<unknown>;
  /** A party may be read again. */
  onResume(): void;
}

/** Opens agents' batches of reports, and holds each party to its share of the worker's time and memory. */
export interface Intake {
  /** The parties whose batches must stay in the mailbox for now. */
  readonly resting: ReadonlySet<string>;
  take(message: Message): Promise<void>;
}

export function createIntake(reader: Reader): Intake {
  const time = createAllowance(TIME);
  const unrecorded = new Map<string, number>();
  const resting = new Set<string>();

  /** Returns the size of its JSON. */
  async function open(message: Message): Promise<number> {
    const { partyId, body } = message;
    const json = await unpackText(body, MAX_REPORTS.json).catch(() => undefined);
    const began = performance.now();
    reader.read(message, json);
    const taken = performance.now() - began;
    time.spend(partyId, taken + (STALL.weight - 1) * Math.max(0, taken - STALL.after));
    return json?.length ?? MAX_REPORTS.json;
  }

  async function rest(partyId: string): Promise<void> {
    resting.add(partyId);
    // The reports that were just read reach the recorder in this turn.
    await nextTurn();
    await reader.whenRecorded(partyId);
    await sleep(time.waitFor(partyId), undefined, { ref: false });
    unrecorded.delete(partyId);
    resting.delete(partyId);
    reader.onResume();
  }

  return {
    resting,
    async take(message) {
      const { senderId, partyId, body } = message;
      // A small message can unpack to a large one, so it is opened only if its sender owes an answer.
      const size = reader.isAwaited(senderId) ? await open(message) : 0;
      time.spend(partyId, (body.length + size) * TIME_PER_BYTE);
      const held = (unrecorded.get(partyId) ?? 0) + size;
      unrecorded.set(partyId, held);
      if (held >= UNRECORDED || time.waitFor(partyId) > 0) void rest(partyId);
    },
  };
}
