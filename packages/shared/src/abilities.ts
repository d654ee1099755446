import { AbilityBuilder, createMongoAbility, type MongoAbility } from '@casl/ability';

export const ROLES = ['admin', 'editor', 'viewer'] as const;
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
const CONFIGURATION = ['GlobalScanConfig', 'Group', 'StyleConfig', 'Feed'] as const;

const ADMINISTRATION = [
  'Log',
  'Integration',
  'JiraSettings',
  'SlackSettings',
  'AwsAsset',
  'GcpAsset',
  'AzureAsset',
  'DigitalOceanAsset',
] as const;

const OWNERSHIP = ['Billing', 'TeamMember', 'Tenant'] as const;

export type Subject =
  | (typeof SURFACE | typeof CONFIGURATION | typeof ADMINISTRATION | typeof OWNERSHIP)[number]
  /** The caller's own login. */
  | 'Account'
  /** The installation as a whole, which only operators see. */
  | 'Instance';

export type Ability = MongoAbility<[Action | 'manage', Subject]>;

export interface Rights {
  /** Null for someone who is in no tenant. */
  role: Role | null;
  isMaster: boolean;
  isOperator: boolean;
}

/** The one definition of who may do what. The server enforces it, and the console uses it to hide what would fail. */
export function abilityFor({ role, isMaster, isOperator }: Rights): Ability {
  const { can, build } = new AbilityBuilder<Ability>(createMongoAbility);
  can('manage', 'Account');
  if (role) can('view', [...SURFACE, ...CONFIGURATION]);
  if (role === 'editor' || role === 'admin') can('manage', [...SURFACE]);
  if (role === 'admin') can('manage', [...CONFIGURATION, ...ADMINISTRATION]);
  if (role === 'admin' && isMaster) can('manage', [...OWNERSHIP]);
  if (isOperator) can('manage', 'Instance');
  return build();
}
