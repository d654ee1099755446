import { z } from 'zod';
import { ROLES } from '../roles.ts';
import { id, timestamp } from './common.ts';

export const PROTOCOLS = { oidc: 'OpenID Connect', saml: 'SAML 2.0' } as const;
const protocol = z.enum(['oidc', 'saml']);

const text = (max: number): z.ZodString => z.string().trim().max(max);
const name = text(60).min(1, 'Name is required.').describe('Ends the label of the button "Continue with".');
const url = z.url({ protocol: /^https?$/, error: 'Enter a URL that starts with https://.' }).max(2048);

export const groupRoles = z
  .array(z.object({ group: text(300).min(1, 'Name the group.'), role: z.enum(ROLES) }))
  .max(200);

export const ofTenant = z.object({
  tenantId: id.optional().describe("For an operator: any tenant. By default the caller's."),
});

const settings = z
  .object({
    isEnabled: z.boolean(),
    isRequired: z.boolean().describe('Ends every other way into this tenant, except for staff.'),
    domains: z.array(text(253)).max(100).describe('The email domains that it vouches for. Empty for all proved ones.'),

    discoveryUrl: url.describe('OIDC: the issuer, with or without `/.well-known/openid-configuration`.'),
    clientId: text(500).min(1),
    clientSecret: text(2000).describe('Empty for a public client. It is never sent back.'),
    scopes: text(500).regex(/(^| )openid( |$)/, 'The scopes must include openid.'),

    metadataUrl: url.describe('SAML: read now, and again every few hours.'),
    metadata: z.string().max(500_000).describe("SAML: the provider's metadata as XML, in place of a URL."),
    certificates: z.array(text(20_000)).min(1).max(10).describe('SAML: replaces the signing certificates. As PEM.'),

    createsMembers: z.boolean().describe('Whether a first visit adds the member.'),
    groupsClaim: text(300).min(1).describe('The claim or attribute that lists the groups.'),
    groupRoles: groupRoles.describe('Applied at each login. The highest role wins.'),
    defaultRole: z.enum(ROLES).nullable().describe('For someone in none of those groups. Null keeps them out.'),
  })
  .partial();
export type ConnectionSettings = z.output<typeof settings> & { name?: string };

export const newConnection = settings.extend({ name, protocol, ...ofTenant.shape });
export type NewConnection = z.output<typeof newConnection>;

export const connectionChange = settings.extend({ id, name: name.optional(), ...ofTenant.shape });
export type ConnectionChange = z.output<typeof connectionChange>;

export const connection = z.object({
  id,
  name: z.string(),
  protocol,
  isEnabled: z.boolean(),
  isRequired: z.boolean(),
  domains: z.array(z.string()),
  provedDomains: z.array(z.string()).describe('Those that it vouches for now, with the names under them.'),
  redirectUri: z.string().describe('For the provider: the redirect URI, or the assertion consumer service.'),
  entityId: z
    .string()
    .nullable()
    .describe('For a SAML provider: our entity id and audience, and the URL of our metadata.'),
  issuer: z.string().nullable().describe("The provider's issuer or entity id. Null until its details are given."),
  clientId: z.string().nullable(),
  hasClientSecret: z.boolean(),
  scopes: z.string(),
  metadataUrl: z.string().nullable(),
  metadataProblem: z.string().nullable().describe('Why the metadata could not be read again.'),
  certificates: z.array(
    z.object({ subject: z.string(), fingerprint: z.string(), expiresAt: timestamp, pem: z.string() }),
  ),
  createsMembers: z.boolean(),
  groupsClaim: z.string(),
  groupRoles,
  defaultRole: z.enum(ROLES).nullable(),
  workedAt: timestamp.nullable().describe('The last test or login that succeeded.'),
  createdAt: timestamp,
});
export type ConnectionView = z.input<typeof connection>;

export const savedConnection = connection.extend({
  recoveryCode: z.string().nullable().describe('Given once, when it becomes required and has no code yet.'),
});
export type SavedConnection = z.input<typeof savedConnection>;

export const testResult = z.object({
  email: z.string().nullable(),
  groups: z.array(z.string()),
  role: z.enum(ROLES).nullable().describe('The role that a login would give.'),
  problem: z.string().nullable().describe('Why a login would be refused.'),
});
export type TestResult = z.output<typeof testResult>;

export const scimAccess = z.object({
  url: z.string(),
  token: z.object({ hint: z.string(), createdAt: timestamp, lastUsedAt: timestamp.nullable() }).nullable(),
});
export type ScimAccess = z.input<typeof scimAccess>;
