import { permissionsOf } from '@foreshore/shared/clouds';
import { AWS_OPERATOR, pageOf, serve } from './support.ts';

export const ROLE = 'arn:aws:iam::123456789012:role/foreshore';
export const OPERATOR_ARN = 'arn:aws:iam::999999999999:user/foreshore';

const REGIONS = ['eu-west-1', 'us-east-1'];

export const awsHosts = (regions) =>
  [
    'route53',
    'cloudfront',
    'sts.us-east-1',
    'route53domains.us-east-1',
    ...regions.flatMap((region) =>
      ['ec2', 'elasticloadbalancing', 's3', 'lightsail'].map((name) => `${name}.${region}`),
    ),
  ].map((name) => `${name}.amazonaws.com`);

function xml(value) {
  if (typeof value !== 'object') return String(value).replaceAll('"', '&quot;');
  return Object.entries(value)
    .flatMap(([tag, inner]) => [inner ?? []].flat().map((one) => `<${tag}>${xml(one)}</${tag}>`))
    .join('');
}

const fault = (status, Code) => [status, xml({ ErrorResponse: { Error: { Code, Message: 'No.' } } })];

function sts(aws, form) {
  if (form.Action === 'GetCallerIdentity')
    return [200, xml({ GetCallerIdentityResponse: { GetCallerIdentityResult: { Arn: OPERATOR_ARN } } })];
  if (!aws.trusts(form.ExternalId)) return fault(403, 'AccessDenied');
  const Credentials = { AccessKeyId: 'ASIAROLE', SecretAccessKey: 'session-secret', SessionToken: 'session-token' };
  return [200, xml({ AssumeRoleResponse: { AssumeRoleResult: { Credentials } } })];
}

function ec2(held, { Action, NextToken }) {
  const [item, nextToken] = pageOf(held[Action] ?? [], NextToken);
  const body = {
    DescribeRegions: { regionInfo: { item: REGIONS.map((regionName) => ({ regionName })) } },
    DescribeInstances: { reservationSet: { item: { instancesSet: { item } } }, nextToken },
    DescribeNetworkInterfaces: { networkInterfaceSet: { item }, nextToken },
    DescribeAddresses: { addressesSet: { item: held[Action] } },
  }[Action];
  return [200, xml({ [`${Action}Response`]: body })];
}

function elb(held, { Version, Marker }) {
  const list = Version === '2012-06-01' ? 'LoadBalancerDescriptions' : 'LoadBalancers';
  const [member, NextMarker] = pageOf(held[list] ?? [], Marker);
  return [
    200,
    xml({ DescribeLoadBalancersResponse: { DescribeLoadBalancersResult: { [list]: { member }, NextMarker } } }),
  ];
}

function route53({ zones }, id, query) {
  if (!id) {
    const listed = zones.map(({ Name, Config }, index) => ({ Id: `/hostedzone/Z${index}`, Name, Config }));
    const [HostedZone, NextMarker] = pageOf(listed, query.get('marker'));
    return [200, xml({ ListHostedZonesResponse: { HostedZones: { HostedZone }, NextMarker } })];
  }
  const sets = zones[id.slice(1)].records;
  const start = sets.findIndex(([name, type]) => name === query.get('name') && type === query.get('type'));
  const [[Name, Type, ...values], [NextRecordName, NextRecordType] = []] = sets.slice(Math.max(0, start));
  const ResourceRecordSet = { Name, Type, ResourceRecords: { ResourceRecord: values.map((Value) => ({ Value })) } };
  const page = { ResourceRecordSets: { ResourceRecordSet }, NextRecordName, NextRecordType };
  return [200, xml({ ListResourceRecordSetsResponse: page })];
}

function s3({ buckets }, region, name, query) {
  if (!name) {
    const listed = buckets.map(({ Name, BucketRegion }) => ({ Name, BucketRegion }));
    const [Bucket, ContinuationToken] = pageOf(listed, query.get('continuation-token'));
    return [200, xml({ ListAllMyBucketsResult: { Buckets: { Bucket }, ContinuationToken } })];
  }
  const { BucketRegion, IsPublic, URI, isSite } = buckets.find(({ Name }) => Name === name);
  if (BucketRegion !== region) return fault(301, 'PermanentRedirect');
  if (query.has('acl'))
    return [200, xml({ AccessControlPolicy: { AccessControlList: { Grant: { Grantee: { ID: 1, URI } } } } })];
  if (query.has('website')) return isSite ? [200, '<WebsiteConfiguration/>'] : fault(404, 'NoSuchWebsiteConfiguration');
  return IsPublic === undefined ? fault(404, 'NoSuchBucketPolicy') : [200, xml({ PolicyStatus: { IsPublic } })];
}

function lightsail(held, action, { pageToken }) {
  if (action === 'GetRegions') return [200, { regions: REGIONS.map((name) => ({ name })) }];
  const [items, nextPageToken] = pageOf(held[action] ?? [], pageToken);
  return [200, { [action.replace(/^Get(.)/, (_, first) => first.toLowerCase())]: items, nextPageToken }];
}

function restAction(service, path, query) {
  if (service === 'cloudfront') return 'ListDistributions';
  if (service === 'route53') return path.endsWith('/rrset') ? 'ListResourceRecordSets' : 'ListHostedZones';
  const setting = { policyStatus: 'PolicyStatus', acl: 'Acl', website: 'Website' }[[...query.keys()][0]];
  return setting ? `GetBucket${setting}` : 'ListAllMyBuckets';
}

/** An account whose role has just the guide's policy. `refuse(permission, region)` may give a status and a code. */
export function awsStandIn(lab) {
  const aws = {
    trusts: () => false,
    refuse: () => undefined,
    asked: new Set(),
    regions: { 'eu-west-1': {}, 'us-east-1': {} },
    zones: [],
    domains: [],
    buckets: [],
    distributions: [],
  };

  serve(lab, awsHosts(REGIONS), ({ host, path, query, headers, text }) => {
    const [, key, region, service] = /Credential=(\w+)\/\d+\/([^/]+)\/([^/]+)\//.exec(headers.authorization);
    const target = headers['x-amz-target']?.split('.')[1];
    const input = target ? JSON.parse(text) : Object.fromEntries(new URLSearchParams(text));
    const action = target ?? input.Action ?? restAction(service, path, query);
    if (![`${service}.${region}.amazonaws.com`, `${service}.amazonaws.com`].includes(host))
      return fault(403, 'SignatureDoesNotMatch');
    if (service === 'sts')
      return key === AWS_OPERATOR.AWS_ACCESS_KEY_ID ? sts(aws, input) : fault(403, 'InvalidClientTokenId');
    if (key !== 'ASIAROLE' || headers['x-amz-security-token'] !== 'session-token') return fault(401, 'AuthFailure');

    const permission = `${service}:${action}`;
    aws.asked.add(permission);
    const refusal = permissionsOf('aws').includes(permission) ? aws.refuse(permission, region) : [403, 'AccessDenied'];
    if (refusal) return target ? [refusal[0], { __type: `com.amazon#${refusal[1]}` }] : fault(...refusal);

    if (service === 'ec2') return ec2(aws.regions[region], input);
    if (service === 'elasticloadbalancing') return elb(aws.regions[region], input);
    if (service === 'lightsail') return lightsail(aws.regions[region], action, input);
    if (service === 'route53') return route53(aws, path.split('/')[3], query);
    if (service === 's3') return s3(aws, region, path.slice(1), query);
    const [items, next] = pageOf(target ? aws.domains : aws.distributions, input.Marker ?? query.get('Marker'));
    if (target) return [200, { Domains: items.map((DomainName) => ({ DomainName })), NextPageMarker: next }];
    return [200, xml({ DistributionList: { Items: { DistributionSummary: items }, NextMarker: next } })];
  });
  return aws;
}

/** Has the role trust the tenant, as the guide says, and adds the account. */
export async function addAws(tenant, aws) {
  const { externalID } = await tenant.get('/aws/setup');
  aws.trusts = (given) => given === externalID;
  return tenant.post('/aws/credentials', { roleArn: ROLE, externalID });
}
