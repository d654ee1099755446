import { AbilityBuilder, createMongoAbility, type MongoAbility } from '@casl/ability';
import type { CREDENTIALS, ROLES } from './roles.ts';

export { CREDENTIALS, ROLES } from './roles.ts';

export type Role = (typeof ROLES)[number];

export type Action = 'view' | 'add' | 'update' | 'delete';

/** What everyone in a tenant sees, and editors change. */
const SURFACE = [
  'Asset',
  'RootAsset',
  'RootAssetCandidate',
  'Tag',
  'Comment',
  'ScanMode',
  'Scan',
  'Issue',
  'Technology',
  'Statistics',
  'Traffic',
  'Report',
] as const;

/** What everyone sees, and admins change. */
const CONFIGURATION = ['GlobalScanConfig', 'Group', 'Location', 'StyleConfig', 'Feed'] as const;

const ADMINISTRATION = [
  'Log',
  'Integration',
  'SlackSettings',
  'AwsAsset',
  'GcpAsset',
  'AzureAsset',
  'DigitalOceanAsset',
  'CloudflareAsset',
] as const;

const OWNERSHIP = ['Billing', 'TeamMember', 'Tenant', 'SingleSignOn'] as const;

export type Subject =
  | (typeof SURFACE | typeof CONFIGURATION | typeof ADMINISTRATION | typeof OWNERSHIP)[number]
  /** Saved queries and views. Sharing one also takes the right to update assets. */
  | 'SavedQuery'
  /** The caller's own account. */
  | 'Account'
  /** The caller's password and account key. No key has this, or it could make itself a wider one. */
  | 'Credential'
  /** The caller's named API keys. */
  | 'ApiKey'
  | 'TwoFactor'
  /** What spans the caller's tenants. Their role in each still decides what they may do there. */
  | 'Portfolio'
  /** The caller's role in each of a campaign's tenants decides what they may do there. */
  | 'Campaign'
  /** A tenant that the provider manages. */
  | 'Customer'
  /** The installation as a whole, which only operators see. */
  | 'Instance';

export type Ability = MongoAbility<[Action | 'manage', Subject | 'all']>;

export type Credential = (typeof CREDENTIALS)[number];

export interface Rights {
  /** Null for someone who is in no tenant. */
  role: Role | null;
  isMaster: boolean;
  isOperator: boolean;
  isStaffAdmin?: boolean;
  isDemo?: boolean;
  credential?: Credential;
  /** The tenant's provider through which the login or the key was got. */
  connectionId?: string | null;
  needsTwoFactorSetup?: boolean;
}

interface Person extends Omit<Rights, 'role' | 'isMaster'> {
  tenant: { role: Role; isMaster: boolean } | null;
}

export const rightsOf = ({ tenant, ...person }: Person): Rights => ({
  ...person,
  role: tenant?.role ?? null,
  isMaster: tenant?.isMaster ?? false,
});

/** The one definition of who may do what. The server enforces it, and the console uses it to hide what would fail. */
export function abilityFor(rights: Rights): Ability {
  const { isStaffAdmin, role, isMaster, isOperator, isDemo, credential, needsTwoFactorSetup } = rights;
  const { can, cannot, build } = new AbilityBuilder<Ability>(createMongoAbility);
  // A tenant's provider vouches for someone in that tenant, and not for their account.
  const spansTenants = !rights.connectionId;
  if (credential === 'login' && spansTenants) can('manage', 'TwoFactor');
  if (needsTwoFactorSetup) return build();

  can('manage', ['Account', 'Campaign']);
  if (spansTenants) can('manage', 'Portfolio');
  if (credential === 'login') can('manage', 'ApiKey');
  if (credential === 'login' && spansTenants) can('manage', 'Credential');
  if (role) can('view', [...SURFACE, ...CONFIGURATION]);
  if (role) can('manage', 'SavedQuery');
  if (role === 'editor' || role === 'admin') can('manage', [...SURFACE]);
  if (role === 'admin') can('manage', [...CONFIGURATION, ...ADMINISTRATION]);
  if (role === 'admin' && isMaster) can('manage', [...OWNERSHIP]);
  if (isOperator) can('manage', ['Instance', 'SingleSignOn']);
  if (isOperator || isStaffAdmin) can('manage', 'Customer');

  // Whoever can add people can add an account of their own, which would outlast the key's limits.
  if (credential === 'limitedKey')
    cannot(['add', 'update', 'delete'], ['TeamMember', 'SingleSignOn', 'Customer', 'Instance']);
  if (credential === 'readOnlyKey' || isDemo) cannot(['add', 'update', 'delete'], 'all');
  return build();
}
