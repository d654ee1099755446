import { RATINGS } from '@foreshore/shared/severity';
import { canonicalAddress } from '@foreshore/shared/values/addresses';
import { unreadable } from '@foreshore/tables';
import { z } from 'zod';
import { anyText, anyTexts, jsonReader, lenient } from './json.ts';
import {
  cvesIn,
  cwesIn,
  lines,
  locate,
  markReached,
  portIn,
  type Scan,
  scoreFor,
  type TextReader,
  timeIn,
  urlsIn,
} from './scan.ts';

/** Early versions wrote `templateID`, `matched`, `matcher_name` and `extracted_results`. */
const result = z.object({
  'template-id': anyText,
  templateID: anyText,
  info: lenient(
    z.object({
      name: anyText,
      severity: anyText,
      description: anyText,
      remediation: anyText,
      reference: anyTexts,
      classification: lenient(z.object({ 'cve-id': anyTexts, 'cwe-id': anyTexts, 'cvss-score': anyText })),
    }),
  ),
  type: anyText,
  host: anyText,
  url: anyText,
  port: anyText,
  ip: anyText,
  'matched-at': anyText,
  matched: anyText,
  'matcher-name': anyText,
  matcher_name: anyText,
  'matcher-status': lenient(z.boolean()),
  'extracted-results': anyTexts,
  extracted_results: anyTexts,
  error: anyText,
  timestamp: anyText,
});

const WITHOUT_PORT = new Set(['dns', 'whois']);

/** Reads `-jsonl`, or the array that `-json-export` writes. */
export function nucleiReader(scan: Scan, isArray: boolean): TextReader {
  let count = 0;
  return jsonReader([isArray ? '$.*' : '$'], (value) => {
    const found = result.safeParse(value).data;
    const template = found?.['template-id'] || found?.templateID;
    count++;
    if (!found || !template)
      throw unreadable(`The file is JSON, but neither SARIF nor nuclei's output: entry ${count} has no "template-id".`);
    // With -matcher-status, a request that failed is listed too. It is no look.
    if (found.error) return;

    const matched = found['matched-at'] || found.matched || found.url || found.host;
    const place = locate(matched);
    const port = WITHOUT_PORT.has(found.type) ? undefined : (place.port ?? portIn(found.port));
    const host = scan.lookAt(place.host);
    markReached(host, port, timeIn(found.timestamp));
    if (found['matcher-status'] === false) return;

    const { name, severity, description, remediation, reference = [], classification } = found.info ?? {};
    const matcher = found['matcher-name'] || found.matcher_name;
    const extracted = [...found['extracted-results'], ...found.extracted_results];
    const rating = RATINGS.find((one) => one === severity?.toLowerCase());
    scan.add(host, {
      check: matcher ? `${template}:${matcher}` : template,
      title: `${name || template}${matcher ? ` (${matcher})` : ''}`,
      description,
      solution: remediation,
      references: urlsIn(...reference),
      cves: cvesIn(template, ...(classification?.['cve-id'] ?? [])),
      cwes: cwesIn(...(classification?.['cwe-id'] ?? [])),
      score: scoreFor(rating ?? 'low', Number(classification?.['cvss-score'])),
      evidence: lines(
        `The template ${template} matched at ${matched}`,
        extracted.length > 0 && `Extracted: ${extracted.join(', ')}`,
      ),
      // The address is the target's, which is not where a redirect matched.
      address: host.name && locate(found.host).host.name === host.name ? canonicalAddress(found.ip) : undefined,
      port,
      location: place.location,
      isOfSite: true,
    });
  });
}
