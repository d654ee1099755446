import type { Rating } from '@foreshore/shared/severity';
import { overLimit, unreadable, wordOf } from '@foreshore/tables';
import { z } from 'zod';
import { anyText, anyTexts, jsonReader, lenient } from './json.ts';
import {
  cvesIn,
  cwesIn,
  type Finding,
  lines,
  locate,
  markReached,
  type Scan,
  scoreFor,
  type TextReader,
  timeIn,
  urlsIn,
} from './scan.ts';

/** A run's rules may come after its results, so the results wait in memory. */
const MAX_RESULTS_IN_RUN = 50_000;

const LEVELS: Partial<Record<string, Rating>> = { error: 'high', warning: 'medium', note: 'low', none: 'info' };
const NO_FAULT = new Set(['pass', 'notApplicable']);
const NO_HOST = 'Results that name no host';

const list = <T>(item: z.ZodType<T>): z.ZodType<T[]> => z.array(item).catch([]);
const short = anyText.transform((text) => text.slice(0, 2000));
const message = lenient(z.object({ text: short }));
const properties = lenient(z.object({ 'security-severity': anyText, tags: anyTexts, target: short }));

const rule = z.object({
  id: anyText,
  name: anyText,
  shortDescription: message,
  fullDescription: message,
  help: message,
  helpUri: anyText,
  messageStrings: lenient(z.record(z.string(), message)),
  defaultConfiguration: lenient(z.object({ level: anyText })),
  relationships: list(
    z.object({ target: z.object({ id: anyText, toolComponent: lenient(z.object({ name: anyText })) }) }),
  ),
  properties,
});
const component = z.object({ name: anyText, rules: list(rule) });
const tool = z.object({ driver: component, extensions: list(component) });
const invocations = list(
  z.object({ executionSuccessful: lenient(z.boolean()), startTimeUtc: anyText, endTimeUtc: anyText }),
);
const bases = z.record(z.string(), z.object({ uri: anyText })).catch({});

const result = z.object({
  ruleId: short,
  ruleIndex: lenient(z.int()),
  rule: lenient(z.object({ id: short })),
  kind: short,
  level: short,
  baselineState: short,
  suppressions: list(z.object({ status: short })),
  message: lenient(z.object({ text: short, id: short, arguments: anyTexts })),
  webRequest: lenient(z.object({ target: short })),
  locations: list(
    z.object({
      message,
      physicalLocation: lenient(
        z.object({
          artifactLocation: lenient(z.object({ uri: short, uriBaseId: short })),
          region: lenient(z.object({ startLine: short, snippet: message })),
        }),
      ),
    }),
  ).transform((all) => all[0]),
  properties,
});
type Result = z.output<typeof result>;
type Rule = z.output<typeof rule>;

interface Run {
  results: Result[];
  tool?: z.output<typeof tool>;
  invocations?: z.output<typeof invocations>;
  bases?: z.output<typeof bases>;
}

/** A bare name is not taken for a host, since `main.py` is one too. */
const isOnHost = (text: string): boolean => /^(https?:\/\/|(\[[\da-f:]+\]|[\w-]+(\.[\w-]+)+):\d+$)/i.test(text);

function hostIn({ webRequest, locations, properties: more }: Result, run: Run): string | undefined {
  const { uri = '', uriBaseId = '' } = locations?.physicalLocation?.artifactLocation ?? {};
  const based = `${run.bases?.[uriBaseId]?.uri ?? ''}${uri}`;
  return (
    [webRequest?.target, uri, based, locations?.message?.text].find((text) => isOnHost(text ?? '')) ??
    (more?.target || undefined)
  );
}

function findingOf(found: Result, described: Rule | undefined, toolName: string): Finding {
  const id = found.ruleId || found.rule?.id || described?.id || '';
  const { text, id: messageId = '', arguments: values = [] } = found.message ?? {};
  const said = (text || described?.messageStrings?.[messageId]?.text || '').replaceAll(
    /\{(\d+)\}/g,
    (mark, index: string) => values[Number(index)] ?? mark,
  );
  const level = LEVELS[wordOf(found.level || described?.defaultConfiguration?.level || 'warning')] ?? 'medium';
  const score = Number(found.properties?.['security-severity'] || described?.properties?.['security-severity']);
  const isInfo = found.kind === 'informational' || level === 'info';
  const tags = [...(described?.properties?.tags ?? []), ...(found.properties?.tags ?? [])];
  const taxa = described?.relationships.map(({ target }) => `${target.toolComponent?.name}-${target.id}`) ?? [];
  const region = found.locations?.physicalLocation?.region;
  const rated = score > 0 && score <= 10 ? score : scoreFor(level);
  return {
    check: `${toolName}/${id || said.slice(0, 100)}`,
    title: described?.shortDescription?.text || described?.name || id || said,
    description: described?.fullDescription?.text,
    solution: described?.help?.text,
    references: urlsIn(described?.helpUri ?? ''),
    cves: cvesIn(id, ...tags),
    cwes: cwesIn(...tags, ...taxa),
    score: isInfo ? 0 : rated,
    evidence: lines(said, region?.snippet?.text && `Line ${region.startLine}: ${region.snippet.text}`),
    isOfSite: true,
  };
}

/** `asset` is the host of the results that name none. */
export function sarifReader(scan: Scan, asset?: string): TextReader {
  let run: Run = { results: [] };
  let runIndex: unknown = 0;

  function endRun(): void {
    const { driver, extensions = [] } = run.tool ?? {};
    const toolName = driver?.name.toLowerCase() ?? '';
    const rules = new Map(
      [...extensions.flatMap((one) => one.rules), ...(driver?.rules ?? [])].map((one) => [one.id, one]),
    );
    const [invocation] = run.invocations ?? [];
    const at = timeIn(invocation?.endTimeUtc) ?? timeIn(invocation?.startTimeUtc);
    if (toolName) scan.tools.add(toolName);
    if (run.invocations?.some(({ executionSuccessful }) => executionSuccessful === false)) {
      scan.settings.hasFailed = true;
      scan.note('The file says that the scan did not succeed, so it closes nothing.');
    }
    if (asset) {
      const { host, port } = locate(asset);
      markReached(scan.lookAt(host), port, at);
    }

    for (const found of run.results) {
      const named = hostIn(found, run);
      const place = named || asset ? locate(named ?? asset ?? '') : { host: { label: NO_HOST } };
      const host = scan.lookAt(place.host);
      markReached(host, place.port, at);
      if (!named && !asset) scan.note('Some results name no host, as those on source code do. Give theirs as "asset".');
      if (found.suppressions.some(({ status }) => status === '' || status === 'accepted')) {
        scan.note('Results that the file marks as suppressed were passed over.');
      } else if (!NO_FAULT.has(found.kind) && found.baselineState !== 'absent') {
        const described = rules.get(found.ruleId || found.rule?.id || '') ?? driver?.rules[found.ruleIndex ?? -1];
        const location = named ? place.location : found.locations?.physicalLocation?.artifactLocation?.uri;
        scan.add(host, { ...findingOf(found, described, toolName), port: place.port, location });
      }
    }
    run = { results: [] };
  }

  const parts = ['tool', 'invocations', 'originalUriBaseIds', 'results.*', 'artifacts.*'];
  const reader = jsonReader(['$.version', ...parts.map((part) => `$.runs.*.${part}`)], (value, [top, index, part]) => {
    if (top === 'version') {
      if (anyText.parse(value).startsWith('2.1')) return;
      throw unreadable('The file is SARIF, but not version 2.1.0, which is the one that can be read.');
    }
    if (index !== runIndex) endRun();
    runIndex = index;
    if (part === 'tool') run.tool = tool.safeParse(value).data;
    if (part === 'invocations') run.invocations = invocations.parse(value);
    if (part === 'originalUriBaseIds') run.bases = bases.parse(value);
    if (part === 'results' && run.results.push(result.parse(value)) > MAX_RESULTS_IN_RUN)
      throw overLimit(`A run has more than ${MAX_RESULTS_IN_RUN.toLocaleString('en')} results`);
  });
  return {
    write: reader.write,
    end() {
      reader.end();
      endRun();
    },
  };
}
