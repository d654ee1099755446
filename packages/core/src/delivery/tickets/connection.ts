import { type Filing, type Tracker, type TrackerClient, TRACKERS } from '@foreshore/connectors/trackers';
import { inTenant, type TenantContext } from '@foreshore/runtime';
import { conflict, invalid } from '@foreshore/shared/errors';
import type { Origin } from '@foreshore/shared/schemas/notifications';
import { type Choice, choice, trackerSettings } from '@foreshore/shared/schemas/tickets';
import { z } from 'zod';
import { connectionOf, secretOf } from '../integrations/index.ts';
import { toolsOf } from './tools.ts';

/** `site` names the tracker and the installation of it. An id of a ticket or a company means nothing at another. */
const storedTracker = trackerSettings
  .pick({ tracker: true, login: true, options: true, automatic: true, fieldDefaults: true })
  .extend({ site: z.string() });
export type StoredTracker = z.output<typeof storedTracker>;

/** A tenant's own tracker, or the provider's with that tenant's company in its options. */
export interface TrackerConnection {
  /** The same for all tenants that share it. */
  id: string;
  kind: Tracker;
  settings: StoredTracker;
  origin: Origin;
  /** The company that the provider has mapped the tenant to. */
  mapped?: Choice;
  /** With its secrets. */
  login: Record<string, string>;
  client: TrackerClient;
  /** Undefined while an option that is needed is missing. */
  filing?: Filing;
}

export function trackerNamed(id: string): Tracker {
  const kind = TRACKERS.find((tracker) => tracker.id === id);
  if (!kind) throw invalid('tracker', `Choose one of ${TRACKERS.map((tracker) => tracker.id).join(', ')}.`);
  return kind;
}

export function filingOf(kind: Tracker, { options, fieldDefaults }: StoredTracker): Filing | undefined {
  const fields = Object.entries(kind.options);
  if (fields.some(([name, { isOptional }]) => !isOptional && !options[name])) return undefined;
  return { options: Object.fromEntries(fields.map(([name]) => [name, options[name]?.id ?? ''])), fieldDefaults };
}

async function mappedCompany(context: TenantContext, site: string): Promise<Choice | undefined> {
  const row = await inTenant(context, (db) =>
    db.integration.findFirst({ where: { tenantId: db.tenantId, kind: 'tracker-company', slot: site } }),
  );
  return row ? choice.parse(row.settings) : undefined;
}

export async function trackerOf(context: TenantContext): Promise<TrackerConnection | undefined> {
  const connection = await connectionOf(context, 'tracker');
  if (!connection) return undefined;
  const { row, origin } = connection;
  const settings = storedTracker.parse(row.settings);
  const kind = trackerNamed(settings.tracker);
  const mapped = origin.isInherited ? await mappedCompany(context, settings.site) : undefined;
  if (mapped) settings.options[kind.company.option] = mapped;
  const lacksCompany = origin.isInherited && !mapped && kind.company.isNeeded;
  const login = { ...settings.login, ...storedTracker.shape.login.parse(secretOf(context, row)) };
  const client = kind.client(toolsOf(context), login);
  return {
    id: row.id,
    kind,
    settings,
    origin,
    mapped,
    login,
    client,
    filing: lacksCompany ? undefined : filingOf(kind, settings),
  };
}

/** A tenant that inherits the provider's login can file tickets with it, and nothing else. */
export async function ownTracker(context: TenantContext): Promise<TrackerConnection> {
  const connection = await trackerOf(context);
  if (!connection || connection.origin.isInherited) throw conflict('Connect a tracker of your own first.');
  return connection;
}

export type ReadyTracker = TrackerConnection & { filing: Filing };

export async function readyTracker(context: TenantContext): Promise<ReadyTracker> {
  const connection = await trackerOf(context);
  if (!connection) throw conflict('No tracker is connected. An admin can connect one under Integrations.');
  const { kind, origin, filing } = connection;
  if (filing) return { ...connection, filing };
  throw conflict(
    origin.isInherited
      ? `Your provider has not yet chosen where your tickets go in ${kind.name}.`
      : `Where tickets go in ${kind.name} is not chosen yet. An admin can choose it under Integrations.`,
  );
}
