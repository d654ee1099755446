import { z } from 'zod';
import { CREDENTIALS, ROLES } from '../abilities.ts';
import { LOCK_NAMES } from '../locks.ts';
import { RATINGS } from '../severity.ts';
import { canonicalEmail } from '../values/names.ts';
import { revokeNamedKeys, usedKey } from './api-keys.ts';
import { proposal } from './billing.ts';
import { brand } from './branding.ts';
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

export const token = z.string().min(1).max(200);

export const authenticatorCode = z.string().regex(/^\d{6}$/, 'Code must be a 6-digit number');

export const secondFactor = z
  .string()
  .trim()
  .regex(/^(\d{6}|[a-z0-9]{4}(-?[a-z0-9]{4}){3})$/i, 'Code must be a 6-digit number')
  .describe('Six digits from the authenticator, or a recovery code.');

export const credentials = z.object({ email, password });
export const loginForm = credentials.extend({ tfa_code: secondFactor.optional() });
export type LoginForm = z.output<typeof loginForm>;

export const passwordChange = z.object({
  current_password: password.optional().describe('Needed unless the account has no password yet.'),
  password: newPassword,
  reset_sessions: z.boolean().default(false).describe('Ends every other login.'),
  revoke_named_keys: revokeNamedKeys.default(false),
});
export type PasswordChange = z.output<typeof passwordChange>;

export const passwordReset = z.object({
  token,
  password: newPassword,
  revoke_named_keys: z
    .boolean()
    .optional()
    .describe('By default they are revoked only if the address was never confirmed, since anyone may have made them.'),
});
export type PasswordReset = z.output<typeof passwordReset>;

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
  api_key: z
    .string()
    .nullable()
    .describe("Null until the two-factor code is given, and after a tenant's own provider."),
  auth_token: z.string().nullable().describe('Null until the two-factor code is given.'),
  created_at: timestamp,
  user_group_id: z.literal([1, 2]).describe('1 for a master account, 2 for a child.'),
  master: z.object({ email: z.string() }).nullable().describe("A child account's parent."),
  is_demo: z.boolean().describe('Whether this is the demo account, which can change nothing.'),
  stripe_key: z.string().nullable().describe("The operator's publishable key at Stripe."),
  proposal: proposal.nullable().describe('For a master: terms that the operator offers.'),
  service_user: z.boolean().describe("Whether this is one of the provider's staff."),
  analytics_enabled: z.literal(false),
  tfa_id: z.int().describe('0 when two-factor is off.'),
});
export type AuthData = z.input<typeof authData>;

const tenantChoice = z.object({
  id,
  name: z.string(),
  role: z.enum(ROLES),
  isMaster: z.boolean(),
  isStaff: z.boolean(),
  isTrial: z.boolean(),
  isExpired: z.boolean().describe('Its trial or subscription has ended.'),
  locks: z.array(z.literal(LOCK_NAMES)).describe('The settings that the provider keeps the caller from changing.'),
  approvalFrom: z
    .enum(RATINGS)
    .nullable()
    .describe('From this rating up, an issue that the caller accepts, or calls false or fixed, waits for approval.'),
});

export const identity = z.object({
  id,
  email: z.string(),
  isOperator: z.boolean(),
  isStaffAdmin: z.boolean().describe("An admin on the provider's staff, who can add customers."),
  isDemo: z.boolean().describe('The demo account, which can change nothing.'),
  credential: z.enum(CREDENTIALS).describe('What this call came with.'),
  apiKey: usedKey.nullable().describe('The key that this call came with.'),
  connectionId: id
    .nullable()
    .describe("The tenant's provider that this login or key came through. It works only there."),
  needsTwoFactorSetup: z.boolean().describe('Nothing else can be done until two-factor is on.'),
  tenant: tenantChoice.nullable().describe('The tenant that this call was made in.'),
  tenants: z.array(tenantChoice),
  closedTenants: z
    .array(z.object({ id, name: z.string(), connectionId: id }))
    .describe("The caller's tenants that open only through their own sign-in provider."),
});
export type Identity = z.output<typeof identity>;

export const account = z.object({
  id,
  email: z.string(),
  confirmed: z.boolean().describe('Whether the email address is confirmed.'),
  hasPassword: z.boolean(),
  master: authData.shape.master,
  tfa_id: authData.shape.tfa_id,
  mustUseTwoFactor: z.boolean(),
  recoveryCodesLeft: z.int(),
});
export type Account = z.input<typeof account>;

export const userSettings = z.object({
  accessLevel: z.enum(ROLES).nullable().describe('Null for someone who is in no tenant.'),
  styleConfig: brand.describe("What is shown: the tenant's style over the provider's."),
  isTrafficMonitoringEnabled: z.boolean(),
  isIocDbIntegrationEnabled: z.boolean(),
});
export type UserSettings = z.output<typeof userSettings>;

export const providerId = z.enum(['google', 'oidc']);
export type ProviderId = z.output<typeof providerId>;

const TOKEN_ACTIONS = [
  'signup',
  'new_team_member',
  'reset_password',
  'confirm_email',
  'login',
  'connection_login',
  'proposal',
] as const;
export type TokenAction = (typeof TOKEN_ACTIONS)[number];

export const tokenInfo = z.object({
  action: z.enum(TOKEN_ACTIONS),
  email: z.string(),
  tenantId: id.nullable().describe('The tenant that an invitation or a proposal is for.'),
  tenantName: z.string().nullable().describe('The team that an invitation is to.'),
  hasLogin: z.boolean().describe('Whether the address has an account that can be logged in to.'),
  namedKeys: z.array(z.string()).describe("For a password reset: the names of the account's API keys."),
  isConfirmed: z.boolean().describe("For a password reset: whether the account's address is confirmed."),
});
export type TokenInfo = z.output<typeof tokenInfo>;
