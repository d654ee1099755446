import type { MessagePort } from 'node:worker_threads';
import type { Limits, NetworkSeed } from '@foreshore/network';
import { codeOf } from '@foreshore/shared/errors';
import type { ScanJob } from '@foreshore/shared/scanning/job';
import type { TemplateRef } from '@foreshore/shared/scanning/known';
import type { ScanReport } from '@foreshore/shared/scanning/report';
import type { BuildTableName } from '../technologies/versions/tables.ts';

const MOST_CAUSES = 5;

/** What a thread starts with. */
export interface ThreadSetup {
  network: NetworkSeed;
  secondLookAfter: number;
}

/** A call of `ReferenceData`. */
export type Question =
  | { of: 'recog' | 'retire' | 'popularLabels' }
  | { of: 'builds'; table: BuildTableName }
  | { of: 'templates'; wanted: TemplateRef[] };

/** Undefined for what is not a document, and so is sent each time. */
export function documentIn(question: Question): string | undefined {
  if (question.of === 'templates') return undefined;
  return question.of === 'builds' ? `builds ${question.table}` : question.of;
}

/** To a thread. */
export type Order =
  | { kind: 'scan'; id: number; job: ScanJob; lane?: string }
  | { kind: 'stop'; id: number }
  | { kind: 'endLane'; lane: string }
  | { kind: 'limits'; limits: Limits }
  | { kind: 'answer'; id: number; value?: unknown; isUnchanged?: boolean; error?: SentError }
  | { kind: 'ping' };

/** From a thread. */
export type Notice =
  | { kind: 'report'; id: number; report: ScanReport; errors: SentError[]; hadOutage: boolean }
  | { kind: 'question'; id: number; question: Question }
  | { kind: 'pong' };

/** `postMessage` would drop an error's code, and throws if its cause holds a function. */
export interface SentError {
  name: string;
  message: string;
  stack?: string;
  code?: string;
  cause?: SentError;
}

export function sendable(error: unknown, depth = 0): SentError {
  if (!(error instanceof Error)) return { name: 'Error', message: String(error) };
  const { name, message, stack } = error;
  const cause = error.cause === undefined || depth === MOST_CAUSES ? undefined : sendable(error.cause, depth + 1);
  return { name, message, stack, code: codeOf(error), cause };
}

export function received({ cause, ...parts }: SentError): Error {
  const Kind = parts.name === 'TypeError' ? TypeError : Error;
  return Object.assign(new Kind(parts.message, cause && { cause: received(cause) }), parts);
}

/** Sends what one turn of the event loop has to say as one list. What its messages share, such as a tenant's terms, is then copied once. */
export function senderTo<Message>(port: Pick<MessagePort, 'postMessage'>): (message: Message) => void {
  const unsent: Message[] = [];
  return (message) => {
    if (unsent.push(message) === 1) setImmediate(() => port.postMessage(unsent.splice(0), []));
  };
}
