import { createHash } from 'node:crypto';
import type { OwnDefinition, Reported } from '@foreshore/ledger/imports';
import { maskSecrets } from '@foreshore/scanner/mask';
import { MAX_FINDING_TEXT } from '@foreshore/shared/schemas/findings';
import { storableJson, truncate } from '@foreshore/shared/text';
import type { ImportedTarget } from './coverage.ts';
import { type Finding, lines } from './formats/scan.ts';

export type ImportedFinding = Reported & { target: ImportedTarget };

const line = (text: string, length: number): string =>
  truncate(
    text
      .slice(0, 2 * length)
      .replaceAll(/\s+/g, ' ')
      .trim(),
    length,
  );

/** Cuts each text to the length that is stored, and masks the secrets in the evidence. */
export function tidied(finding: Finding): Finding {
  const {
    check,
    title,
    description = '',
    solution = '',
    references = [],
    cwes = [],
    evidence,
    location,
    protocol,
  } = finding;
  return storableJson({
    ...finding,
    check: line(check, 200),
    title: line(title || check, 200),
    description: truncate(description.trim(), MAX_FINDING_TEXT),
    solution: truncate(solution.trim(), MAX_FINDING_TEXT),
    references: references.slice(0, 20),
    cwes: cwes.slice(0, 20),
    evidence: truncate(maskSecrets(evidence.slice(0, 2 * MAX_FINDING_TEXT)), MAX_FINDING_TEXT),
    location: location && line(location, 500),
    protocol: protocol && line(protocol, 10),
  });
}

const digestOf = (...parts: unknown[]): string => createHash('sha256').update(JSON.stringify(parts)).digest('hex');

/** The same whenever a source reports a finding again. A site keeps its findings when it moves to another address. */
export function placeOf({ source, target, location, definitionId }: Omit<ImportedFinding, 'placeId'>): string {
  const { name, address, port, protocol = 'tcp', isOfSite } = target;
  const digest = digestOf(
    source,
    name,
    isOfSite && name ? null : address,
    port,
    protocol,
    target.check,
    location,
    definitionId,
  );
  return digest.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
}

function definitionOf(tenantId: string, finding: Finding, origin: string): OwnDefinition {
  const { check, title, description, solution, references = [], cwes = [], score, isOfSite, location } = finding;
  const isOfWeb = isOfSite && location;
  return {
    // The table is shared, so the tenant is part of the id.
    id: `${origin}:${check.replaceAll(/[^\w.]+/g, '-').slice(0, 60)}:${digestOf(tenantId, origin, check).slice(0, 16)}`,
    type: isOfWeb ? 'dast' : 'other',
    group: isOfWeb ? 'web-app' : 'misconfiguration',
    name: title,
    description: description || 'Its source gave no description.',
    solution: solution || 'Its source gave no advice. See the evidence and the references.',
    references,
    score,
    cwes,
  };
}

interface Context {
  tenantId: string;
  source: string;
  seenAt: Date;
  target: Omit<ImportedTarget, 'check' | 'title'>;
}

/** A finding is one sighting for each of its CVEs, or else one of its own check. */
export function sightingsFor(
  finding: Finding,
  { tenantId, source, seenAt, target }: Context,
): Omit<ImportedFinding, 'placeId'>[] {
  const {
    check,
    title,
    cves = [],
    score,
    confidence = 'confirmed',
    location = '',
    port,
    protocol,
    isOfSite,
    needsLogin,
  } = finding;
  const common = {
    source,
    seenAt,
    score,
    confidence,
    location,
    target: { ...target, check, title, port, protocol, isOfSite, needsLogin, isInfo: score === 0 },
  };
  if (cves.length > 0) {
    const evidence = lines(title, finding.evidence, finding.solution && `Advice: ${truncate(finding.solution, 500)}`);
    return cves.map((definitionId) => ({ ...common, definitionId, evidence }));
  }
  const definition = definitionOf(tenantId, finding, target.format ?? 'typed');
  return [{ ...common, definitionId: definition.id, definition, evidence: finding.evidence }];
}
