import { z } from 'zod';
import { megabytes } from '../bytes.ts';
import { CAPTURE_PERIODS, type CapturePeriod, protocolNumber } from '../traffic.ts';
import { anyOf, epochSeconds, id, orderBy, paging, portNumbers, searchText, timestamp } from './common.ts';
import { fileEncoding } from './imports.ts';

const MAX_LOG_BYTES = megabytes(4096);
const MAX_LOCAL_NETWORKS = 1000;

export const capturePeriod = z.literal(Object.keys(CAPTURE_PERIODS) as CapturePeriod[]);
export const direction = z.enum(['inbound', 'outbound']);
export const epochReply = z.int().describe('Epoch seconds.');

const trafficFilter = z.object({
  capturePeriod: capturePeriod.optional().describe('How far back from now.'),
  lastSeenGte: epochSeconds.optional(),
  lastSeenLte: epochSeconds.optional(),
  assetID: id.optional().describe('An address, a range, or a name or root, for the addresses that it leads to.'),
  rootAssetID: anyOf(id),
  ip: searchText.optional().describe('An address or a range, at either end.'),
  port: portNumbers.describe("The server's port."),
  direction: anyOf(direction),
  protocol: anyOf(
    searchText.refine((text) => protocolNumber(text) !== undefined, 'Give a name such as tcp, or a number up to 255.'),
  ),
  threatType: anyOf(searchText),
  source: anyOf(searchText).describe('The feeds and lists that call the other end malicious.'),
  isMalicious: z.boolean().optional(),
});
export type TrafficFilter = z.output<typeof trafficFilter>;

export const trafficQuery = paging.extend({
  ...trafficFilter.shape,
  orderBy: orderBy(['lastSeen', 'firstSeen', 'totalHits', 'totalBytes', 'srcIp', 'dstIp'], '-lastSeen'),
});
export type TrafficQuery = z.output<typeof trafficQuery>;

export const malwareData = z.object({
  malware: z.string().nullable(),
  malwarePrintable: z.string().nullable(),
  malwareAlias: z.string().nullable(),
  confidenceLevel: z.int().nullable().describe('From 0 to 100, where the source gives one.'),
  reference: z.string().nullable(),
  tags: z.array(z.string()),
  sources: z.array(z.string()),
});

const port = z.int().nullable().describe('Null when it differs among the flows, or the protocol has none.');

export const trafficRecord = z.object({
  id: z.string(),
  srcIp: z.string(),
  srcPort: port,
  dstIp: z.string(),
  dstPort: port,
  direction,
  protocol: z.string(),
  totalHits: z.number().describe('The number of flows.'),
  totalBytes: z.number().describe('An estimate where the exporter samples.'),
  threatType: z.string().nullable(),
  malwareData: malwareData.nullable(),
  assetId: id.nullable().describe("Of the tenant's end."),
  firstSeen: epochReply,
  lastSeen: epochReply,
});
export type TrafficView = z.output<typeof trafficRecord>;

export const LOG_UPLOAD = {
  maxBytes: MAX_LOG_BYTES,
  types: ['text/plain', 'text/csv', 'application/x-ndjson', 'application/gzip'],
  isStreamed: true,
};

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const logOptions = z.object({
  name: z.string().trim().max(200).optional().describe('What the list of sources calls the file.'),
  timeZone: z
    .string()
    .max(60)
    .refine(isTimeZone, 'Give a time zone such as Europe/Berlin.')
    .optional()
    .describe('For times that name none. UTC when absent.'),
  dateOrder: z.enum(['dmy', 'mdy']).optional().describe('For dates such as 01/02/2026.'),
  encoding: fileEncoding,
});
export type LogOptions = z.output<typeof logOptions>;

export const lineProblem = z.object({ line: z.int(), reason: z.string() });
export type LineProblem = z.output<typeof lineProblem>;

export const logImport = z.object({
  id,
  format: z.string(),
  flows: z.int().describe('The flows that were read.'),
  kept: z.int().describe("Those that touch the tenant's addresses."),
  rejected: z.int().describe('The lines that could not be read.'),
  problems: z.array(lineProblem).describe('The first 20 of those.'),
  isRepeat: z.boolean().describe('The file had been loaded before, and has replaced that load.'),
  firstSeen: epochReply.nullable(),
  lastSeen: epochReply.nullable(),
  notes: z.array(z.string()),
});
export type LogImport = z.output<typeof logImport>;

export const trafficSource = z.object({
  id,
  name: z.string(),
  exporterAddress: z.string().nullable().describe('Null for a file.'),
  format: z.string().nullable(),
  flows: z.number(),
  kept: z.number(),
  dropped: z
    .number()
    .describe("Flows of the tenant's that were not stored, because the database fell behind or failed."),
  rejected: z.number().describe('Lines or packets that could not be read.'),
  problem: z.string().nullable(),
  receivedAt: timestamp.nullable(),
});
export type TrafficSourceView = z.input<typeof trafficSource>;

export const newExporter = z.object({
  address: z.string().trim().min(1, 'Enter the address.').max(100).describe('The address that its packets come from.'),
  name: z.string().trim().max(200).optional(),
});

const localNetwork = z.object({
  range: z.string().trim().max(100),
  publicAddress: z.string().trim().max(100).nullish().describe('The address to count its traffic under.'),
});

export const monitoringChange = z
  .object({
    isTrafficMonitoringEnabled: z.boolean(),
    isIocDbIntegrationEnabled: z.boolean(),
    localNetworks: z.array(localNetwork).max(MAX_LOCAL_NETWORKS),
  })
  .partial();
export type MonitoringChange = z.output<typeof monitoringChange>;

export const monitoringSettings = monitoringChange.required().extend({
  collectorPort: z.int().nullable().describe('Null while the collector is off.'),
  retentionDays: z.int(),
  hasTraffic: z.boolean(),
  hasIndicators: z.boolean().describe('False until a feed or a list has been loaded.'),
});
export type MonitoringSettings = z.output<typeof monitoringSettings>;
