import type { Finding, FullEvent } from '@foreshore/shared/schemas/webhooks';
import { truncate } from '@foreshore/shared/text';
import { parseEndpoint } from '@foreshore/shared/values/addresses';

const SCHEMA_VERSION = '1.3.0';

/** With its syslog header, an event of this size fits the 8,096 bytes that rsyslog takes by default. */
export const MAX_EVENT_BYTES = 7700;

/** How long texts and lists may be. An event that is too long gets the first of these with which it fits. */
const ROOMS = [
  { text: 4000, list: 50 },
  { text: 2000, list: 30 },
  { text: 1000, list: 10 },
  { text: 400, list: 5 },
  { text: 150, list: 2 },
  { text: 30, list: 1 },
];
type Room = (typeof ROOMS)[number];

const SEVERITIES = {
  info: { severity_id: 1, severity: 'Informational' },
  low: { severity_id: 2, severity: 'Low' },
  medium: { severity_id: 3, severity: 'Medium' },
  high: { severity_id: 4, severity: 'High' },
  critical: { severity_id: 5, severity: 'Critical' },
} as const;

const SUPPRESSED = { status_id: 3, status: 'Suppressed' };
const RESOLVED = { status_id: 4, status: 'Resolved' };
const STATUSES = {
  open: { status_id: 1, status: 'New' },
  accepted: SUPPRESSED,
  fp: SUPPRESSED,
  withdrawn: SUPPRESSED,
  fixed: RESOLVED,
};

const CONFIDENCES = {
  possible: { confidence_id: 1, confidence: 'Low' },
  version: { confidence_id: 2, confidence: 'Medium' },
  confirmed: { confidence_id: 3, confidence: 'High' },
};

const THREATS = new Set(['traffic.malicious', 'asset.listed']);

interface Sender {
  tenant: { id: string; name: string };
  version: string;
}

export interface OcsfEvent extends Record<string, unknown> {
  time: number;
  message: string;
  severity_id: 1 | 2 | 3 | 4 | 5;
  severity: string;
  metadata: { uid: string; event_code: string } & Record<string, unknown>;
  unmapped: { tenant_name: string } & Record<string, unknown>;
}

/** JSON with every other character escaped, which reads the same whatever encoding a receiver assumes. */
export const asciiJson = (value: unknown): string =>
  JSON.stringify(value).replaceAll(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

function classOf(name: string, uid: number, category: string, activity: string, activityId: number): object {
  return {
    category_uid: Math.floor(uid / 1000),
    category_name: category,
    class_uid: uid,
    class_name: name,
    activity_id: activityId,
    activity_name: activity,
    type_uid: uid * 100 + activityId,
  };
}

function activityOf(type: string, { status }: Finding): [name: string, id: number] {
  if (type === 'issue.opened' || type === 'certificate.expiring') return ['Create', 1];
  return type === 'issue.closed' || (status !== 'open' && type !== 'issue.reopened') ? ['Close', 3] : ['Update', 2];
}

function vulnerabilityOf(issue: Finding): object {
  const { cve, cwes, epss, software } = issue;
  const cwe = cwes[0] && { uid: cwes[0].id, src_url: cwes[0].url };
  const likelihood = epss ? { score: String(epss.score), percentile: epss.percentile } : undefined;
  return {
    title: issue.name,
    // The schema demands a CVE or a CWE. This is the NVD's name for a weakness that has no number.
    ...(cve ? { cve: { uid: cve.id, cwe, epss: likelihood } } : { cwe: cwe ?? { uid: 'NVD-CWE-noinfo' } }),
    is_exploit_available: issue.isKev || undefined,
    affected_packages: software
      ? [{ name: software.name, version: software.version, fixed_in_version: software.fixedIn ?? undefined }]
      : undefined,
    remediation: { desc: issue.solution },
    references: issue.references,
  };
}

const resourceOf = ({ asset, hostnames }: FullEvent): object | undefined =>
  asset && { uid: asset.id, name: asset.value, type: asset.type, data: { hostnames, location: asset.location?.name } };

function findingOf(type: string, event: FullEvent, issue: Finding): object {
  return {
    ...classOf('Vulnerability Finding', 2002, 'Findings', ...activityOf(type, issue)),
    ...STATUSES[issue.status],
    status_code: issue.status,
    ...CONFIDENCES[issue.confidence],
    finding_info: {
      uid: issue.id,
      title: issue.name,
      desc: issue.description,
      types: [issue.group],
      data_sources: issue.sources,
      first_seen_time: Date.parse(issue.createdAt),
      last_seen_time: Date.parse(issue.lastSeenAt),
      src_url: event.url,
    },
    vulnerabilities: [vulnerabilityOf(issue)],
    resources: event.asset && [resourceOf(event)],
  };
}

/** What OCSF has no attribute for. */
const unmappedOf = (issue: Finding): object => ({
  check_id: issue.alertId,
  score: issue.score,
  is_kev: issue.isKev,
  target: issue.target,
  evidence: issue.evidence,
  due_time: issue.dueAt ?? undefined,
  ticket_url: issue.jiraIssueUrl ?? undefined,
});

function observablesOf({ asset, hostnames = [], issue }: FullEvent): object[] {
  const resource = issue ? 'resources' : 'unmapped.resource';
  const endpoint = asset?.type === 'port' ? parseEndpoint(asset.value) : undefined;
  const address = asset?.type.startsWith('ipv') ? asset.value : endpoint?.address;
  return [
    ...(address ? [{ name: `${resource}.name`, type_id: 2, type: 'IP Address', value: address }] : []),
    ...hostnames.map((value) => ({ name: `${resource}.data.hostnames`, type_id: 1, type: 'Hostname', value })),
  ];
}

function whole(type: string, event: FullEvent, { tenant, version }: Sender): OcsfEvent {
  const { issue } = event;
  return {
    time: Date.parse(event.time),
    message: [event.text, event.detail].filter(Boolean).join(issue ? ' ' : ': '),
    ...SEVERITIES[issue?.rating ?? (THREATS.has(type) ? 'high' : 'info')],
    ...(issue ? findingOf(type, event, issue) : classOf('Base Event', 0, 'Uncategorized', type, 99)),
    observables: observablesOf(event),
    metadata: {
      uid: event.id,
      event_code: type,
      version: SCHEMA_VERSION,
      tenant_uid: tenant.id,
      product: { name: 'Foreshore', vendor_name: 'Foreshore', version },
    },
    unmapped: {
      tenant_name: tenant.name,
      ...(issue ? unmappedOf(issue) : { resource: resourceOf(event), url: event.url }),
    },
  };
}

/** Ids and the link to the console are of no use when cut. */
const KEPT_WHOLE = /^(?:.*uid|src_url|due_time)$/;

const cutTo = (event: OcsfEvent, room: Room): string =>
  JSON.stringify(event, (key, value: unknown) => {
    if (Array.isArray(value)) return value.slice(0, room.list) as unknown[];
    return typeof value === 'string' && !KEPT_WHOLE.test(key) ? truncate(value, room.text) : value;
  });

/** A Vulnerability Finding for an event about an issue, and a Base Event for any other. It is at most `MAX_EVENT_BYTES` long. */
export function toOcsf(type: string, event: FullEvent, sender: Sender): OcsfEvent {
  let fitted = whole(type, event, sender);
  for (const room of ROOMS) {
    if (asciiJson(fitted).length <= MAX_EVENT_BYTES) break;
    fitted.unmapped.is_shortened = true;
    fitted = JSON.parse(cutTo(fitted, room)) as OcsfEvent;
  }
  return fitted;
}
