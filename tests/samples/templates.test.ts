import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { compileTemplate, readTemplate, Unrunnable } from '../../packages/scanner/src/templates/index.ts';

const { NUCLEI_TEMPLATES } = process.env;

const ATTACK_LABEL =
  /\b(?:intrusive|dos|fuzz|brute|default-login|oast|rce|sqli|xss|ssrf|ssti|lfi|xxe|crlf|redirect|bypass|traversal|injection)/i;

/** Judged by the template's own labels and methods, and not by the rules that are being measured. */
function onlyReads({ info, http, requests }) {
  const blocks = [...http, ...requests];
  const methods = blocks.flatMap(({ method, raw }) => [method, ...raw.map((text) => text.trim())]);
  return (
    blocks.length > 0 &&
    methods.every((method) => /^(?:@timeout.*\s+)?(?:GET|HEAD)\b/.test(method)) &&
    !ATTACK_LABEL.test(`${info.name} ${info.tags.join(' ')}`)
  );
}

function outcomeOf(file) {
  let reads = true;
  try {
    const template = readTemplate(readFileSync(file, 'utf8'));
    reads = onlyReads(template);
    compileTemplate(template);
    return { reads, loads: true };
  } catch (error) {
    if (error instanceof Unrunnable) return { reads, loads: false };
    throw error;
  }
}

test.skipIf(!NUCLEI_TEMPLATES).for([
  ['exposed-panels', 0.9],
  ['exposures', 0.9],
  ['misconfiguration', 0.9],
  ['takeovers', 0.9],
  ['cves', 0.55],
])('of nuclei’s templates under %s that only read, a share of %d loads', { timeout: 300_000 }, ([name, least]) => {
  const folder = join(NUCLEI_TEMPLATES, 'http', name);
  const all = readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith('.yaml'))
    .map((path) => outcomeOf(join(folder, path)));
  const reading = all.filter(({ reads }) => reads);
  const [loaded, readingLoaded] = [all, reading].map((some) => some.filter(({ loads }) => loads).length);
  process.stdout.write(
    `${name}: ${loaded} of ${all.length} load, and ${readingLoaded} of the ${reading.length} that only read\n`,
  );
  expect(readingLoaded / reading.length).toBeGreaterThan(least);
});
