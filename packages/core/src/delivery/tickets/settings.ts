import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { type Filing, type Tracker, TRACKERS } from '@foreshore/connectors/trackers';
import type { TenantContext } from '@foreshore/runtime';
import { givenIn } from '@foreshore/shared/collections';
import { invalid } from '@foreshore/shared/errors';
import type {
  Choice,
  TicketView,
  TrackerChange,
  TrackerField,
  TrackerKind,
  TrackerLogin,
  TrackerSettings,
} from '@foreshore/shared/schemas/tickets';
import { asUserError, saveOwn } from '../integrations/index.ts';
import {
  filingOf,
  ownTracker,
  readyTracker,
  type StoredTracker,
  type TrackerConnection,
  trackerNamed,
  trackerOf,
} from './connection.ts';
import { checkedLogin, choicesFor, fieldIn, optionReader } from './fields.ts';
import { toolsOf } from './tools.ts';
import { referenceOf } from './wording.ts';

const NOTHING_CHOSEN = { options: {}, fieldDefaults: {}, automatic: { minRating: null, kev: false, maxPerDay: 10 } };

const listed = (fields: Tracker['login']): TrackerField[] =>
  Object.entries(fields).map(([name, field]) => ({ name, ...field }));

export const listTrackers = (): TrackerKind[] =>
  TRACKERS.map(({ id, name, login, options, company }) => ({
    id,
    name,
    login: listed(login),
    options: listed(options),
    company,
  }));

/** Of the provider's tracker, a tenant sees the address, its own company and the rule for automatic tickets. */
export async function getTracker(context: TenantContext): Promise<TrackerSettings | null> {
  const connection = await trackerOf(context);
  if (!connection) return null;
  const { kind, settings, origin, mapped, filing } = connection;
  const view = {
    ...settings,
    ...origin,
    name: kind.name,
    url: settings.login.url ?? null,
    isReady: filing !== undefined,
  };
  const options = mapped ? { [kind.company.option]: mapped } : {};
  return origin.isInherited ? { ...view, login: {}, options, fieldDefaults: {} } : view;
}

/** Tries the login before saving it. A new one for the same site keeps the options, so it must reach those too. */
export async function connectTracker(context: TenantContext, { tracker, login: given }: TrackerLogin): Promise<void> {
  const kind = trackerNamed(tracker);
  const tools = toolsOf(context);
  const typed = checkedLogin(kind, given);
  const connected = await kind.connect(tools, typed).catch(asUserError);
  const [site, login] = [`${kind.id} ${connected.site}`, { ...typed, ...connected.found }];

  const before = await trackerOf(context);
  const kept = before?.settings.site === site && !before.origin.isInherited ? before : undefined;
  if (kept) await requireChoices({ ...kept, client: kind.client(tools, login) });

  const part = (isSecret: boolean): Record<string, string> =>
    Object.fromEntries(Object.entries(login).filter(([name]) => (kind.login[name]?.type === 'secret') === isSecret));
  const settings: StoredTracker = { ...(kept?.settings ?? NOTHING_CHOSEN), tracker, site, login: part(false) };
  await saveOwn(context, 'tracker', { settings, secret: part(true) });
}

/** Throws unless the login sees the saved company, and has something to choose within it. */
async function requireChoices(connection: TrackerConnection): Promise<void> {
  const { kind, settings } = connection;
  const company = settings.options[kind.company.option];
  if (!company) return;
  for (const [name, { type, dependsOnCompany }] of Object.entries(kind.options)) {
    if (type !== 'choice' || !(dependsOnCompany || name === kind.company.option)) continue;
    const choices = await choicesFor(connection, name);
    if (!choices.some(({ id }) => dependsOnCompany || id === company.id))
      throw invalid('login', `This login cannot create issues in ${company.name}.`);
  }
}

async function postTest({ client }: TrackerConnection, filing: Filing): Promise<TicketView> {
  const summary = 'Test issue from Foreshore';
  const passages = ['Tickets will be filed here. This one can be deleted.'];
  const test = { reference: referenceOf(randomUUID()), summary, rating: 'info', passages } as const;
  const { key, url } = await client.create(test, filing, () => {}).catch(asUserError);
  return { key, url };
}

/** A change in how tickets are filed is saved only once the tracker has taken a test ticket filed that way, which is returned. */
export async function saveTested(
  context: TenantContext,
  connection: TrackerConnection,
  change: Partial<Pick<StoredTracker, 'options' | 'automatic' | 'fieldDefaults'>>,
): Promise<TicketView | null> {
  const settings = { ...connection.settings, ...givenIn(change) };
  const filing = filingOf(connection.kind, settings);
  const testTicket =
    filing && !isDeepStrictEqual(filing, connection.filing) ? await postTest(connection, filing) : null;
  await saveOwn(context, 'tracker', { settings });
  return testTicket;
}

export async function changeTracker(context: TenantContext, change: TrackerChange): Promise<TicketView | null> {
  const connection = await ownTracker(context);
  const { kind, settings } = connection;
  const given = change.options ?? {};
  for (const name of Object.keys(given)) fieldIn(kind.options, name);
  const options: Record<string, Choice> = {};
  for (const [name, { label, isOptional }] of Object.entries(kind.options)) {
    const [saved, text] = [settings.options[name], given[name] ?? settings.options[name]?.id];
    if (saved && text === saved.id) options[name] = saved;
    else if (text) options[name] = (await optionReader(connection, name, options[kind.company.option]?.id))(text);
    else if (text === '' && !isOptional) throw invalid(name, `${label} is required.`);
  }
  return saveTested(context, connection, { ...change, options });
}

export const trackerChoices = async (context: TenantContext, option: string, company?: string): Promise<Choice[]> =>
  choicesFor(await ownTracker(context), option, company);

export async function postTestTicket(context: TenantContext): Promise<TicketView> {
  await ownTracker(context);
  const connection = await readyTracker(context);
  return postTest(connection, connection.filing);
}
