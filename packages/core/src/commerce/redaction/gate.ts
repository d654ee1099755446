import type { Runtime } from '@foreshore/runtime';
import type { Subject } from '@foreshore/shared/abilities';
import { valueAt } from '@foreshore/shared/collections';
import { forbidden, UserError } from '@foreshore/shared/errors';
import type { Identity } from '@foreshore/shared/schemas/accounts';
import { byId, id } from '@foreshore/shared/schemas/common';
import type { Layout, Redactor } from './redact.ts';
import { isRedactedRun, redactorOf } from './tenant.ts';

/** These hold nothing that a scan found. Every other subject is redacted, a new one too. */
const PLAIN_SUBJECTS = new Set<Subject>([
  'Account',
  'Credential',
  'ApiKey',
  'SingleSignOn',
  'TwoFactor',
  'Billing',
  'TeamMember',
  'StyleConfig',
  'Feed',
  'Customer',
  'Instance',
]);

/** The customer's settings. They may name an asset, but quote no host. */
const SETTINGS_SUBJECTS = new Set<Subject>(['Integration', 'SlackSettings', 'GlobalScanConfig', 'Group']);

/** Their settings can still be changed, since no answer to a change depends on an asset's value. */
const CHANGEABLE_SUBJECTS = new Set<Subject>(['Report', 'Integration', 'SlackSettings', 'Tenant']);

/** Free text that is matched against something other than an asset. */
const PLAIN_FILTERS = new Set(['id', 'alertId', 'actionID', 'searchAfter', 'cursor', 'category', 'service', 'tags']);
const SUBJECTS_WITH_NAMES = new Set<Subject>(['Issue', 'Technology', 'Statistics']);

const ENDED = 'The free trial has finished.';

const hasEnded = ({ isTrial, isExpired }: Identity['tenants'][number]): boolean => isTrial && isExpired;

/** What the gate needs to know of a procedure. */
export interface Shape {
  /** The dotted names of the inputs that take any text. */
  textInputs: string[];
  reply: Layout;
  fileType?: string;
  revealsNoAssets?: true;
}

interface Call {
  subject: Subject;
  isMutation: boolean;
  isDeletion: boolean;
  shape: Shape;
  input: unknown;
}

/** A search would give a value away letter by letter, and so would a change such as an exclusion. */
function refuseWhatReveals({ subject, isMutation, isDeletion, shape, input }: Call): void {
  if (isMutation && CHANGEABLE_SUBJECTS.has(subject)) return;
  if (isMutation && !isDeletion) throw forbidden(`${ENDED} Choose a plan to make changes.`);
  const isPlain = (name: string): boolean =>
    PLAIN_FILTERS.has(name) || (SUBJECTS_WITH_NAMES.has(subject) && /^name(Exact|Includes|StartsWith)$/.test(name));
  const search = shape.textInputs.find((name) => !isPlain(name) && valueAt(input, name));
  if (search) throw forbidden(`${ENDED} Choose a plan to search your assets (${search}).`);
}

const reportFile = byId.extend({ runID: id.optional() });

/** Of the files that are not text, only a report generated since the trial ended may be had. */
async function refuseFile(runtime: Runtime, tenantId: string, { subject, shape, input }: Call): Promise<void> {
  if (!shape.fileType || shape.fileType === 'application/x-ndjson') return;
  const run = subject === 'Report' && reportFile.safeParse(input).data;
  if (!run) throw forbidden(`${ENDED} Choose a plan to see this file.`);
  if (!(await runtime.database.inTenant(tenantId, (db) => isRedactedRun(db, run.id, run.runID))))
    throw forbidden(`${ENDED} Generate the report again for a file without your assets' names, or choose a plan.`);
}

interface Lines {
  content(): AsyncIterable<unknown>;
}

/** A line is `{table, row}`. What a JSON column holds is of unknown origin. */
const EXPORT: Layout = { name: 'export', kindAt: (path) => (path.length <= 2 ? 'text' : undefined) };
const QUOTES_NO_HOST: Layout = { name: 'own', kindAt: () => 'own' };

/** Each chunk is whole lines of JSON. */
function redactLines(file: Lines, redact: Redactor): Lines {
  async function* content(): AsyncGenerator<string> {
    for await (const chunk of file.content())
      yield String(chunk).replaceAll(/[^\n]+/g, (line) => JSON.stringify(redact(JSON.parse(line), EXPORT)));
  }
  return { ...file, content };
}

interface Gate<Caller> {
  caller: Caller;
  reply(data: unknown): unknown;
  error(error: UserError): UserError;
}

/**
 * Stands between a trial account and every procedure. It refuses what cannot be redacted, and says how to redact the
 * rest. Undefined when there is nothing to hide.
 */
export async function trialGateFor<Caller extends Identity>(
  runtime: Runtime,
  caller: Caller,
  call: Call,
): Promise<Gate<Caller> | undefined> {
  const { subject, shape } = call;
  if (!caller.tenants.some(({ isTrial }) => isTrial) || PLAIN_SUBJECTS.has(subject)) return undefined;

  if (subject === 'Portfolio' || subject === 'Campaign') {
    const tenants = caller.tenants.filter((tenant) => shape.revealsNoAssets ?? !hasEnded(tenant));
    return { caller: { ...caller, tenants }, reply: (data) => data, error: (error) => error };
  }
  const { tenant } = caller;
  if (!tenant?.isTrial) return undefined;
  if (subject === 'RootAssetCandidate') throw forbidden('Root assets candidates are not visible for trial accounts.');
  if (hasEnded(tenant)) {
    refuseWhatReveals(call);
    await refuseFile(runtime, tenant.id, call);
  }

  const redact = await runtime.database.inTenant(tenant.id, redactorOf);
  return (
    redact && {
      caller,
      reply(data) {
        if (shape.fileType === 'application/x-ndjson') return redactLines(data as Lines, redact);
        return shape.fileType ? data : redact(data, SETTINGS_SUBJECTS.has(subject) ? QUOTES_NO_HOST : shape.reply);
      },
      error: ({ code, message, fields, retryAfter }) =>
        new UserError(code, redact(message, QUOTES_NO_HOST), redact(fields, QUOTES_NO_HOST), retryAfter),
    }
  );
}
