import { uniqueBy } from '@foreshore/shared/collections';
import { hostLabel } from '@foreshore/shared/hostnames';
import type { IssueDetail } from '@foreshore/shared/schemas/issues';
import type { Rating } from '@foreshore/shared/severity';
import type { Log, ReportingDescriptor, Result } from 'sarif';
import manifest from '../../package.json' with { type: 'json' };
import type { Sent } from './api.ts';

type Issue = Sent<IssueDetail>;

const LEVELS: Record<Rating, Result.level> = {
  critical: 'error',
  high: 'error',
  medium: 'warning',
  low: 'note',
  info: 'note',
};

/** In a SARIF message, brackets make a link and braces a placeholder. */
const literal = (text: string): string => text.replaceAll(/[[\]\\]/g, '\\$&').replaceAll(/[{}]/g, '$&$&');

const ruleOf = ({ alertId, name, description, solution, severity, cwes }: Issue): ReportingDescriptor => ({
  id: alertId,
  shortDescription: { text: literal(name) },
  fullDescription: { text: literal(description) },
  help: { text: literal(solution) },
  properties: {
    'security-severity': severity.score.toFixed(1),
    tags: ['security', ...cwes.map(({ id }) => `external/cwe/${id.toLowerCase()}`)],
  },
});

interface Outcome {
  host: string;
  consoleUrl: string;
  issues: Issue[];
  notChecked: string[];
}

/** A scan's result in SARIF 2.1.0. Code hosts demand a file for each result, so the host's name stands in for one. */
export function toSarif({ host, consoleUrl, issues, notChecked }: Outcome): Log {
  const rules = uniqueBy(issues, ({ alertId }) => alertId).map(ruleOf);
  const resultOf = ({
    id,
    alertId,
    name,
    severity,
    asset,
    hostnames,
    targets,
    evidence,
    confidence,
    kev,
  }: Issue): Result => ({
    ruleId: alertId,
    ruleIndex: rules.findIndex((rule) => rule.id === alertId),
    level: LEVELS[severity.rating],
    message: { text: literal(`${name}, on ${hostLabel(asset, hostnames)}.\n${evidence}`) },
    locations: [
      {
        physicalLocation: { artifactLocation: { uri: encodeURIComponent(host) }, region: { startLine: 1 } },
        logicalLocations: [{ fullyQualifiedName: targets[0] || asset.value }],
      },
    ],
    partialFingerprints: { 'foreshoreIssue/v1': id },
    hostedViewerUri: `${consoleUrl}/issues/open/${id}`,
    properties: { severity: severity.rating, score: severity.score, confidence, isKnownExploited: kev !== null },
  });

  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Foreshore', version: manifest.version, rules } },
        automationDetails: { id: `foreshore/${host}/` },
        invocations: [
          {
            executionSuccessful: notChecked.length === 0,
            toolExecutionNotifications: notChecked.map((text) => ({
              level: 'error',
              message: { text: literal(text) },
            })),
          },
        ],
        results: issues.map(resultOf),
      },
    ],
  };
}
