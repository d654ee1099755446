import { EVENT_ACTIONS } from '@foreshore/shared/events';
import { truncate } from '@foreshore/shared/text';
import { describeEvent } from '../../triage/issues/index.ts';

const NAMES: Partial<Record<string, string>> = EVENT_ACTIONS;

/** These read well with no name before them. */
const SELF_EXPLAINING = new Set(['problem', 'reason', 'email', 'name', 'value']);

/** Postgres does not keep the order of a JSON object's keys. */
const rankOf = (key: string): number => (SELF_EXPLAINING.has(key) ? -2 : ['from', 'to'].indexOf(key));

const wordsOf = (key: string): string => key.replaceAll(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

const isPlain = (value: unknown): value is string | number => typeof value === 'string' || typeof value === 'number';

function detailOf([key, value]: [string, unknown], saysNo: boolean): string[] {
  if (value === true) return [wordsOf(key).replace(/^is /, '')];
  if (value === false && key.startsWith('is') && saysNo) return [wordsOf(key).replace(/^is /, 'not ')];
  const text = [value].flat().filter(isPlain).join(', ');
  if (!text || /(^id|Id)s?$/.test(key)) return [];
  return [SELF_EXPLAINING.has(key) ? text : `${wordsOf(key)} ${text}`];
}

/** Works from the event's own fields, so that a new kind of event needs nothing here. */
export function messageOf(action: string, data: Record<string, unknown>, issueName: string | null): string {
  if (issueName) return `${issueName}: ${describeEvent({ action, data })}`;
  const { summary, ...fields } = data;
  const details = Object.entries(fields)
    .toSorted(([one], [other]) => rankOf(one) - rankOf(other))
    .flatMap((field) => detailOf(field, summary !== undefined));
  const name = typeof summary === 'string' ? summary : (NAMES[action] ?? action);
  return truncate(details.length > 0 ? `${name}: ${details.join(', ')}` : name, 1000);
}
