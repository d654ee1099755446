import { createHash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { kilobytes } from '@foreshore/shared/bytes';
import { chunks } from '@foreshore/shared/collections';
import { invalid } from '@foreshore/shared/errors';
import {
  type FindingFormat,
  type FindingImportOptions,
  MAX_FINDINGS,
  MAX_IMPORT_HOSTS,
} from '@foreshore/shared/schemas/findings';
import { plural, storableJson } from '@foreshore/shared/text';
import { openDecoder, overLimit, unreadable } from '@foreshore/tables';
import type { Settings } from './coverage.ts';
import { readerFor, SEND_INSTEAD } from './formats/index.ts';
import { type Finding, locate, type Scan, type ScannedHost } from './formats/scan.ts';
import { tidied } from './reported.ts';

const PIECE = kilobytes(64);
const MAX_LISTED_PORTS = 500_000;

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** All of a file but its findings. */
export interface ScanFile {
  format: FindingFormat;
  tools: string[];
  settings: Settings;
  hosts: ScannedHost[];
  findingsCount: number;
  notes: string[];
  digest: string;
}

/** A line of the file that holds the findings while they wait to be recorded. */
export type SpooledFinding = Finding & { host: number };

/** Pieces of one size, so that the first is enough to tell the format. Other requests get a turn between them. */
async function* piecesOf(file: Bytes): AsyncIterable<Buffer> {
  let rest = Buffer.alloc(0);
  for await (const chunk of file) {
    for (rest = Buffer.concat([rest, chunk]); rest.length >= PIECE; rest = rest.subarray(PIECE)) {
      yield rest.subarray(0, PIECE);
      await nextTurn();
    }
  }
  yield rest;
}

/** nuclei and SARIF list only what they found, so a host that came out clean has to be named. */
function markScanned(scan: Scan, targets: string[], at: number | undefined): void {
  for (const target of targets) {
    const { host, port } = locate(target);
    if (!host.name && !host.address) throw invalid('targets', `"${target}" is not a host name, an address or a URL.`);
    const look = scan.lookAt(host);
    look.at ??= at;
    if (port) look.ports[`tcp/${port}`] = 'checked';
    else look.otherPorts = 'checked';
  }
}

export const lastLookAt = (hosts: ScannedHost[]): number | undefined =>
  hosts.reduce((latest, { at = 0 }) => Math.max(latest, at), 0) || undefined;

/** Reads a file to its end, and writes its findings to `spool` as JSON lines. */
export async function readScanFile(file: Bytes, options: FindingImportOptions, spool: FileHandle): Promise<ScanFile> {
  const { includeInfo, targets = [], asset, scannedAt, encoding } = options;
  const hash = createHash('sha256').update(JSON.stringify([includeInfo, targets, asset, scannedAt]));
  const hosts = new Map<string, ScannedHost>();
  const notes = new Set<string>();
  const waiting: [ScannedHost, Finding][] = [];
  const touched = new Set<ScannedHost>();
  const portCounts = new Map<ScannedHost, number>();
  let [findingsCount, informational, portsCount] = [0, 0, 0];

  const scan: Scan = {
    settings: {},
    tools: new Set(),
    note: (text) => notes.add(text),
    lookAt(named) {
      const key = JSON.stringify([named.label, named.address]);
      const host = hosts.get(key) ?? { ...named, index: hosts.size, ports: {}, otherPorts: 'unknown' };
      if (hosts.set(key, host).size > MAX_IMPORT_HOSTS)
        throw overLimit(`The file has more than ${plural(MAX_IMPORT_HOSTS, 'host')}`);
      touched.add(host);
      return host;
    },
    add(host, finding) {
      if (finding.score === 0 && !includeInfo) informational++;
      else if ((findingsCount += finding.cves?.length || 1) > MAX_FINDINGS)
        throw overLimit(`The file has more than ${plural(MAX_FINDINGS, 'finding')}`);
      else waiting.push([host, finding]);
    },
  };

  async function flush(): Promise<void> {
    for (const host of touched) {
      // A copy, since a string that was cut from a piece of the file keeps all of that piece in memory.
      Object.assign(host, storableJson(host));
      const count = Object.keys(host.ports).length;
      portsCount += count - (portCounts.get(host) ?? 0);
      portCounts.set(host, count);
    }
    touched.clear();
    if (portsCount > MAX_LISTED_PORTS) throw overLimit(`The file lists more than ${plural(MAX_LISTED_PORTS, 'port')}`);
    for (const part of chunks(waiting.splice(0), 200))
      await spool.appendFile(
        part.map(([host, one]) => `${JSON.stringify({ ...tidied(one), host: host.index })}\n`).join(''),
      );
  }

  let opened: (ReturnType<typeof readerFor> & { decode: ReturnType<typeof openDecoder> }) | undefined;
  for await (const piece of piecesOf(file)) {
    hash.update(piece);
    const decode = opened?.decode ?? openDecoder(piece, { encoding, advice: SEND_INSTEAD });
    const text = opened ? decode(piece) : decode(piece).trimStart();
    opened ??= { ...readerFor(text, scan, asset), decode };
    opened.reader.write(text);
    await flush();
  }
  if (!opened) throw new Error('Even an empty file has one piece');
  const { format, reader, decode } = opened;
  reader.write(decode());
  reader.end();
  await flush();

  if (asset && format !== 'sarif') throw invalid('asset', 'Only SARIF has results that name no host.');
  if (targets.length > 0 && (format === 'nmap' || format === 'nessus'))
    throw invalid('targets', 'This file lists the hosts that were scanned, so it needs no "targets".');
  markScanned(scan, targets, lastLookAt([...hosts.values()]));
  if (hosts.size === 0 && format === 'nuclei')
    throw unreadable('The file is empty. If the scan found nothing, name the hosts that it covered in "targets".');
  if (hosts.size === 0) notes.add('The file names no host that was scanned, so it changes nothing.');
  if (informational > 0) notes.add(`Passed over as only informational: ${plural(informational, 'result')}.`);
  return {
    format,
    tools: [...scan.tools],
    settings: scan.settings,
    hosts: [...hosts.values()],
    findingsCount,
    notes: [...notes],
    digest: hash.digest('hex'),
  };
}
