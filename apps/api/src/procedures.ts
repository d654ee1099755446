import { trialGateFor } from '@foreshore/core/commerce';
import { audited } from '@foreshore/core/identity/audit-log';
import { requireKnownChecks } from '@foreshore/core/query';
import { asRequest } from '@foreshore/db';
import { systemDb } from '@foreshore/db/system';
import { type Action, abilityFor, rightsOf, type Subject } from '@foreshore/shared/abilities';
import { forbidden, invalid, UserError } from '@foreshore/shared/errors';
import { isStorable } from '@foreshore/shared/text';
import { initTRPC, TRPCError } from '@trpc/server';
import type { Caller, Context } from './context.ts';
import type { CsvLayout } from './http/csv-columns.ts';
import { describeError } from './http/errors.ts';
import { harmlessPartsOf, queriesIn, shapeOf } from './http/shapes.ts';

export interface Meta {
  /** The method and the path under `/api`, such as `GET /assets/{id}`. */
  rest?: `${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`;
  summary?: string;
  /** The REST body is a file of these media types. It fills the input's `file`, and the rest comes in the URL. */
  upload?: { maxBytes: number; types: string[]; isStreamed?: boolean };
  /** For a list whose rows have more fields than a spreadsheet should. */
  csv?: CsvLayout;
  /** For the portfolio: its reply holds only counts, so it may cover trials that have ended. */
  revealsNoAssets?: true;
  /** Absent for what anyone may call. */
  permission?: { action: Action; subject: Subject };
}

const trpc = initTRPC
  .context<Context>()
  .meta<Meta>()
  .create({
    errorFormatter({ shape, error }) {
      const { code, message, fields, status } = describeError(error);
      return { code: shape.code, message, data: { code, fields, httpStatus: status } };
    },
  });

export const { router, createCallerFactory } = trpc;

function refuseUnstorable(value: unknown, path: string[]): void {
  if (path.length > 20) throw invalid(path[0] ?? 'input', 'The input is nested more than 20 levels deep.');
  if (typeof value === 'string' && !isStorable(value)) {
    throw invalid(path.join('.'), 'Text cannot hold a NUL or half of a surrogate pair.');
  }
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return;
  for (const [key, inner] of Object.entries(value)) {
    refuseUnstorable(key, path);
    refuseUnstorable(inner, [...path, key]);
  }
}

/** A procedure that needs no login. */
export const anyone = trpc.procedure.use(async (call) => {
  refuseUnstorable(await call.getRawInput(), []);
  // A change may have several steps, some at other services, so it goes on when its caller hangs up.
  const terms = call.type === 'mutation' ? { isChange: true } : { signal: call.ctx.abandoned };
  const result = await asRequest(terms, () => call.next());
  if (!result.ok && result.error.cause instanceof UserError) {
    const { cause } = result.error;
    throw new TRPCError({ code: cause.code, cause });
  }
  return result;
});

/** Throws unless the caller may do it. For a procedure whose fields need more than the permission that it starts from. */
export function requirePermission(caller: Caller, action: Action, subject: Subject): void {
  const rights = rightsOf(caller);
  if (abilityFor(rights).can(action, subject)) return;
  if (caller.needsTwoFactorSetup) throw forbidden('Turn on two-factor authentication first.');
  if (abilityFor({ ...rights, isDemo: false }).can(action, subject)) throw forbidden('The demo account is read-only.');
  if (caller.connectionId && abilityFor({ ...rights, connectionId: null }).can(action, subject))
    throw forbidden(`A tenant's own sign-in opens only that tenant, and not this (${subject}).`);
  const [closed] = caller.tenant ? [] : caller.closedTenants;
  if (closed) throw forbidden(`${closed.name} requires its own single sign-on. Log in through it.`);
  if (abilityFor({ ...rights, credential: 'login' }).can(action, subject))
    throw forbidden(`This API key may not ${action} this (${subject}). Log in instead.`);
  throw forbidden(
    caller.tenant || subject === 'Instance'
      ? `You may not ${action} this (${subject}).`
      : 'You are not a member of this tenant.',
  );
}

/* oxlint-disable typescript/explicit-function-return-type -- a builder's type is too long to write, and callers need all of it */

const authorised = (action: Action, subject: Subject) =>
  anyone.meta({ permission: { action, subject } }).use(async ({ ctx, type, path, meta, getRawInput, next }) => {
    const { caller, mayWrite } = ctx;
    if (!caller) throw new UserError('UNAUTHORIZED', 'Log in, or send an API key as a bearer token.');
    if (type === 'mutation' && !mayWrite)
      throw forbidden('A change made with the session cookie needs the X-Requested-With header.');
    if (type === 'mutation' && caller.credential === 'readOnlyKey') throw forbidden('This API key is read-only.');
    requirePermission(caller, action, subject);

    const input = await getRawInput();
    const gate = await trialGateFor(ctx.runtime, caller, {
      subject,
      isMutation: type === 'mutation',
      isDeletion: action === 'delete',
      shape: shapeOf(path),
      input,
    });
    const searched = subject === 'Portfolio' ? (gate?.caller ?? caller).tenants : [caller.tenant ?? []].flat();
    for (const query of queriesIn(path, input))
      await requireKnownChecks(
        systemDb(ctx.runtime.database),
        searched.map(({ id }) => id),
        query,
      );

    const run = () => next({ ctx: { caller: gate?.caller ?? caller } });
    const details = type === 'mutation' && harmlessPartsOf(path, input);
    const result = await (details && !details.dryRun
      ? audited(ctx.runtime, caller, { subject, summary: meta?.summary ?? path, details }, run)
      : run());
    if (!gate) return result;
    if (result.ok) return { ...result, data: gate.reply(result.data) };
    throw result.error.cause instanceof UserError ? gate.error(result.error.cause) : result.error;
  });

/** A procedure for the caller's own account or the instance, with no tenant. What it reads still counts against their share. */
export const signedIn = (action: Action, subject: Subject) =>
  authorised(action, subject).use(({ ctx: { caller, runtime }, type, next }) =>
    type === 'query' ? runtime.database.inTurn(caller.tenant?.id ?? caller.id, () => next()) : next(),
  );

/** A procedure for operators. `ctx.system` sees every tenant. */
export const operating = (action: Action) =>
  signedIn(action, 'Instance').use(({ ctx, next }) => next({ ctx: { system: systemDb(ctx.runtime.database) } }));

/** A procedure that waits on the network or a stream, and so opens its own short transactions with `inTenant`. */
export const permittedInSteps = (action: Action, subject: Subject) =>
  authorised(action, subject).use(({ ctx: { caller, runtime }, next }) => {
    if (!caller.tenant) throw forbidden('You are not a member of this tenant.');
    const tenantId = caller.tenant.id;
    const inTenant = <T>(work: Parameters<typeof runtime.database.inTenant<T>>[1]): Promise<T> =>
      runtime.database.inTenant(tenantId, work, caller.id);
    return next({ ctx: { tenantId, tenantName: caller.tenant.name, actorId: caller.id, inTenant } });
  });

/** The usual procedure: it runs in one transaction, `ctx.db`, that sees the caller's tenant. It is dropped if the caller hangs up while it waits. */
export const permitted = (action: Action, subject: Subject) =>
  permittedInSteps(action, subject).use(({ ctx, type, next }) =>
    asRequest({ signal: ctx.abandoned, isChange: type === 'mutation' }, () =>
      ctx.inTenant(async (db) => {
        const result = await next({ ctx: { db } });
        if (!result.ok) throw result.error;
        return result;
      }),
    ),
  );
