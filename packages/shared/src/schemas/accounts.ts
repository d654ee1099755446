import { z } from 'zod';
import { ROLES } from '../abilities.ts';
import { canonicalEmail } from '../values/names.ts';
import { id, timestamp } from './common.ts';

export const email = z
  .string()
  .max(320)
  .transform((text, context) => {
    const address = canonicalEmail(text);
    if (!address) context.addIssue('Enter a valid email address.');
    return address ?? z.NEVER;
  });

const password = z.string().min(1, 'Password is required.').max(1024);
export const newPassword = password.min(8, 'Password must be at least 8 characters.');

export const credentials = z.object({ email, password });

export const signUpForm = z.object({
  email,
  password: newPassword,
  user_details: z
    .array(z.object({ name: z.string().max(50), value: z.string().trim().max(200) }))
    .max(20)
    .refine((details) => details.some(({ name, value }) => name === 'First Name' && value), 'First name is required.'),
  setup_token: z
    .string()
    .max(200)
    .optional()
    .describe('From the log. Only the first sign-up from another machine needs it.'),
});
export type SignUpForm = z.output<typeof signUpForm>;

export const authData = z.object({
  id,
  email: z.string(),
  email_domain: z.string(),
  api_key: z.string(),
  auth_token: z.string(),
  created_at: timestamp,
  user_group_id: z.literal([1, 2]).describe('1 for a master account, 2 for a child.'),
  tfa_id: z.int(),
});
export type AuthData = z.input<typeof authData>;

const tenantChoice = z.object({ id, name: z.string(), role: z.enum(ROLES), isMaster: z.boolean() });

export const identity = z.object({
  id,
  email: z.string(),
  isOperator: z.boolean(),
  tenant: tenantChoice.nullable().describe('The tenant that this call was made in.'),
  tenants: z.array(tenantChoice),
});
export type Identity = z.output<typeof identity>;
