import type { Subject } from './abilities.ts';
import type { DiscoveryMethod } from './graph.ts';

export interface CloudService {
  name: string;
  /** Every permission that reading it takes. The guides' policies are made of these. */
  needs: readonly string[];
  /** For Google Cloud: the API that must be enabled, under googleapis.com. */
  api?: string;
  /** What its gaps name in `region`, if that is not a region. */
  readBy?: string;
}

interface Cloud {
  name: string;
  subject: Subject;
  method: DiscoveryMethod;
  services: Record<string, CloudService>;
}

const actions = (prefix: string, names: string): string[] => names.split(' ').map((name) => prefix + name);

const READER = ['the Reader role'];

export const CLOUDS = {
  aws: {
    name: 'AWS',
    subject: 'AwsAsset',
    method: 'aws_scan',
    services: {
      ec2: { name: 'EC2', needs: actions('ec2:Describe', 'Regions Instances NetworkInterfaces Addresses') },
      elb: {
        name: 'Elastic Load Balancing',
        needs: ['ec2:DescribeRegions', 'elasticloadbalancing:DescribeLoadBalancers'],
      },
      route53: { name: 'Route 53', needs: actions('route53:List', 'HostedZones ResourceRecordSets') },
      domains: { name: 'Route 53 Domains', needs: ['route53domains:ListDomains'] },
      s3: { name: 'S3', needs: ['s3:ListAllMyBuckets', ...actions('s3:GetBucket', 'PolicyStatus Acl Website')] },
      cloudfront: { name: 'CloudFront', needs: ['cloudfront:ListDistributions'] },
      lightsail: {
        name: 'Lightsail',
        needs: actions(
          'lightsail:Get',
          'Regions Instances StaticIps LoadBalancers ContainerServices RelationalDatabases Distributions Domains',
        ),
      },
    },
  },
  gcp: {
    name: 'Google Cloud Platform',
    subject: 'GcpAsset',
    method: 'gcp_scan',
    services: {
      compute: {
        name: 'Compute Engine',
        api: 'compute',
        needs: actions(
          'compute.',
          'instances.list addresses.list globalAddresses.list forwardingRules.list globalForwardingRules.list',
        ),
      },
      dns: { name: 'Cloud DNS', api: 'dns', needs: actions('dns.', 'managedZones.list resourceRecordSets.list') },
      sql: { name: 'Cloud SQL', api: 'sqladmin', needs: ['cloudsql.instances.list'] },
      appengine: { name: 'App Engine', api: 'appengine', needs: ['appengine.applications.get'] },
      assets: {
        name: 'Cloud Asset',
        api: 'cloudasset',
        needs: [...actions('cloudasset.assets.list', 'Resource IamPolicy'), 'serviceusage.services.use'],
      },
    },
  },
  azure: {
    name: 'Microsoft Azure',
    subject: 'AzureAsset',
    method: 'azure_scan',
    services: {
      addresses: { name: 'Public IP addresses', needs: READER },
      sites: { name: 'App Service', needs: READER },
      edge: { name: 'Front Door, CDN and Traffic Manager', needs: READER },
      storage: { name: 'Storage accounts', needs: READER },
      dns: { name: 'DNS zones', needs: READER },
    },
  },
  digitalocean: {
    name: 'DigitalOcean',
    subject: 'DigitalOceanAsset',
    method: 'do_scan',
    services: {
      droplets: { name: 'Droplets', needs: ['droplet:read'] },
      reserved: { name: 'Reserved IPs', needs: ['reserved_ip:read'] },
      balancers: { name: 'Load balancers', needs: ['load_balancer:read'] },
      domains: { name: 'Domains', needs: ['domain:read'] },
      apps: { name: 'App Platform', needs: ['app:read'] },
      kubernetes: { name: 'Kubernetes', needs: ['kubernetes:read'] },
      cdn: { name: 'CDN', needs: ['cdn:read'] },
      databases: { name: 'Databases', needs: ['database:read'] },
    },
  },
  cloudflare: {
    name: 'Cloudflare',
    subject: 'CloudflareAsset',
    method: 'cloudflare_scan',
    services: {
      zones: { name: 'Zones', needs: ['Zone Read'] },
      records: { name: 'DNS records', needs: ['DNS Read'], readBy: 'zone' },
    },
  },
} as const satisfies Record<string, Cloud>;

export type CloudProvider = keyof typeof CLOUDS;
export const CLOUD_PROVIDERS = Object.keys(CLOUDS) as CloudProvider[];

export type ServiceOf<Provider extends CloudProvider> = keyof (typeof CLOUDS)[Provider]['services'];

export const servicesOf = (provider: CloudProvider): Record<string, CloudService> => CLOUDS[provider].services;

export const permissionsOf = (provider: CloudProvider): string[] => [
  ...new Set(Object.values(servicesOf(provider)).flatMap(({ needs }) => needs)),
];

/** An account's value as an asset, such as `aws:123456789012`. */
export const cloudValue = (provider: CloudProvider, accountId: string): string => `${provider}:${accountId}`;

export const providerOf = (value: string): CloudProvider | undefined =>
  CLOUD_PROVIDERS.find((provider) => value.startsWith(`${provider}:`));

const policyOf = (statement: object): object => ({
  Version: '2012-10-17',
  Statement: [{ Effect: 'Allow', ...statement }],
});

export const awsPolicy = (): object => policyOf({ Action: permissionsOf('aws'), Resource: '*' });

export const awsTrustPolicy = (principal: string, externalID: string): object =>
  policyOf({
    Principal: { AWS: principal },
    Action: 'sts:AssumeRole',
    Condition: { StringEquals: { 'sts:ExternalId': externalID } },
  });
