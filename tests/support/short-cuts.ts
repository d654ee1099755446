// Work that most tests would only wait for, done more cheaply to the same result.
import { systemDb } from '@foreshore/db/system';
import { feeds } from '@foreshore/feeds';
import { fromNow, minutes } from '@foreshore/shared/time';
import { probesFor } from '../../packages/core/src/scanning/catalogue.ts';

const GUESSES = /word-list$|^permutations$/;

/** Gives a probe a resolver that sends no packet for a name that does not exist. The lab still notes the question. */
function guessingQuickly(lab, probe) {
  function observe(subject, context) {
    const { dns } = context.network;
    async function query(name, type) {
      const { code, answers } = lab.dns.resolve(name, type);
      if (code !== 'NXDOMAIN' || answers.length > 0) return dns.query(name, type);
      lab.questions.push(`${name} ${type}`);
      return { code, records: [] };
    }
    return probe.observe(subject, { ...context, network: { ...context.network, dns: { ...dns, query } } });
  }
  return { ...probe, observe };
}

/** The product's own choice of probes. A scan makes thousands of wrong guesses at names, which need not be sent. */
export const everyProbe = (lab, settings) =>
  probesFor(settings).map((probe) => (GUESSES.test(probe.id) ? guessingQuickly(lab, probe) : probe));

/** Starts a worker, and leaves the feeds as trying each on an empty network would. */
export async function withFeedsFailed({ settings, database }, startWorker) {
  const { FEEDS_OFF } = settings;
  settings.FEEDS_OFF = ['all'];
  const worker = await startWorker();
  settings.FEEDS_OFF = FEEDS_OFF;
  await systemDb(database).feed.updateMany({
    where: { name: { in: feeds.filter((feed) => !feed.isOff?.(settings)).map(({ name }) => name) } },
    data: { state: 'failed', problem: 'No such host', triedAt: new Date(), dueAt: fromNow(minutes(30)) },
  });
  return worker;
}
