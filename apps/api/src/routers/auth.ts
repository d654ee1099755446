import { endSession, isFirstSignUp, logIn, signUp } from '@foreshore/core/accounts';
import { authData, credentials, identity, signUpForm } from '@foreshore/shared/schemas/accounts';
import { done } from '@foreshore/shared/schemas/common';
import { z } from 'zod';
import { anyone, signedIn } from '../procedures.ts';

export const options = anyone
  .meta({ rest: 'GET /auth/options', summary: 'How people can sign in here' })
  .output(z.object({ isFirstSignUp: z.boolean(), isSignUpOpen: z.boolean() }))
  .query(async ({ ctx: { runtime } }) => {
    const isFirst = await isFirstSignUp(runtime);
    return { isFirstSignUp: isFirst, isSignUpOpen: isFirst || runtime.settings.SIGNUP === 'open' };
  });

export const signup = anyone
  .meta({ rest: 'POST /auth/signup', summary: "Create an account, with the email's domain as its first root asset" })
  .input(signUpForm)
  .output(done)
  .mutation(async ({ ctx, input }) => {
    await signUp(ctx.runtime, input, ctx);
    return { ok: true };
  });

export const login = anyone
  .meta({ rest: 'POST /auth/login', summary: 'Log in' })
  .input(credentials)
  .output(authData)
  .mutation(async ({ ctx, input }) => {
    const { sessionId, account } = await logIn(ctx.runtime, input);
    return { ...account, auth_token: ctx.startSession(sessionId) };
  });

export const logout = signedIn('update', 'Account')
  .meta({ rest: 'POST /auth/logout', summary: 'End this login' })
  .output(done)
  .mutation(async ({ ctx }) => {
    if (ctx.caller.sessionId) await endSession(ctx.runtime, ctx.caller.sessionId);
    ctx.clearSession();
    return { ok: true };
  });

export const me = anyone
  .meta({ rest: 'GET /auth/me', summary: 'Who is calling, or null with no login' })
  .output(identity.nullable())
  .query(({ ctx }) => ctx.caller);
