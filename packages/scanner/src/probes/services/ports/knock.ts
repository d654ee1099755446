import type { ScanNetwork } from '@foreshore/network';
import { chunks } from '@foreshore/shared/collections';
import { codeOf } from '@foreshore/shared/errors';
import { seconds } from '@foreshore/shared/time';
import { CouldNotCheck } from '../../../probe.ts';
import { inTurns } from '../wire/attempt.ts';

const WINDOW = 256;
/** A host that has said nothing costs a full time-out for each knock, so those knocks all wait together. */
const WINDOW_IN_SILENCE = 2100;
const MAX_RETRIES = 3;
/** Long enough for the kernel to send the SYN once more. */
const LAST_CHANCE = seconds(1.25);
/** The share of answers that needed a second knock, above which the host is asked for less. */
const HEAVY_LOSS = 0.05;

export interface Knocking {
  /** A port that is absent stayed silent. */
  answers: Map<number, 'open' | 'closed'>;
  /** False when the host was still losing packets at the last retry, so that silence may hide open ports. */
  isComplete: boolean;
}

export interface KnockPlan {
  /** The likeliest to answer. They go first, and give the round trip for the rest. */
  leading: readonly number[];
  others: readonly number[];
  /** Known to be open, so their silence is tested hardest. */
  known: readonly number[];
}

function explain(error: unknown): never {
  throw codeOf(error) === 'ENETUNREACH' ? new CouldNotCheck('The scanner has no route to this address') : error;
}

/** Knocks at every port, and again at the silent ones for as long as that brings more answers. */
export async function knockAt(network: ScanNetwork, { leading, others, known }: KnockPlan): Promise<Knocking> {
  const answers: Knocking['answers'] = new Map();
  const silent = (ports: readonly number[]): number[] => ports.filter((port) => !answers.has(port));
  let onAnswer = (): void => {};
  async function knock(ports: readonly number[], timeout?: number): Promise<void> {
    for (const [index, answer] of (await network.knockTogether(ports, timeout).catch(explain)).entries()) {
      if (answer === 'silent') continue;
      answers.set(ports[index] as number, answer);
      onAnswer();
    }
  }
  const round = (ports: readonly number[], width = WINDOW, timeout?: number): Promise<void> =>
    inTurns(chunks(ports, network.mostKnocks), Math.ceil(width / network.mostKnocks), (some) => knock(some, timeout));

  const all = [...leading, ...others];
  const firstAnswer = new Promise<void>((resolve) => (onAnswer = resolve));
  // One by one, so that the first answer does not wait for a silent port beside it.
  const lead = inTurns(leading, WINDOW, (port) => knock([port]));
  await Promise.race([lead, firstAnswer]);
  await Promise.all([lead, answers.size > 0 ? round(others) : round(all, WINDOW_IN_SILENCE)]);
  if (answers.size === 0) return { answers, isComplete: true };

  let recovered = Infinity;
  for (let retry = 0; retry < MAX_RETRIES && recovered > 0; retry++) {
    const before = answers.size;
    await round(silent(all));
    recovered = answers.size - before;
    if (recovered > 1 && recovered > answers.size * HEAVY_LOSS) network.backOff();
  }
  await round(silent(known), WINDOW, LAST_CHANCE);
  return { answers, isComplete: recovered === 0 || silent(all).length === 0 };
}
