import { planForAnyTenant } from '@foreshore/db';
import type { Runtime } from '@foreshore/runtime';
import type { Subject } from '@foreshore/shared/scanning/subject';
import { inBatches } from '../batches.ts';
import type { ScheduledProbe } from '../schedule/index.ts';

const MAX_BATCH = 50;

interface Question {
  tenantId: string;
  insideOf: string;
  probe: ScheduledProbe;
  subject: Subject & { earlier: unknown };
}

/** Reads what a job carries of what the server knows. */
export type Recall = (question: Question) => Promise<unknown>;

/** The runs of a probe share a transaction, since opening and closing one costs more than most reads. */
export function createRecall(runtime: Runtime): Recall {
  const together = (questions: [Question, ...Question[]]): Promise<unknown[]> =>
    runtime.database.inTenant(questions[0].tenantId, async (db) => {
      await planForAnyTenant(db);
      const [{ probe }] = questions;
      const subjects = questions.map(({ subject }) => subject);
      if (probe.recallEach) return probe.recallEach(db, subjects);
      const answers: unknown[] = [];
      for (const subject of subjects) answers.push(await probe.recall?.(db, subject, runtime));
      return answers;
    });

  const ask = inBatches<Question, unknown>({
    keyOf: ({ tenantId, insideOf, probe }) => `${tenantId} ${insideOf} ${probe.id}`,
    most: MAX_BATCH,
    together,
    alone: async (question) => (await together([question]))[0],
  });
  return (question) =>
    'recall' in question.probe || 'recallEach' in question.probe ? ask(question) : Promise.resolve();
}
