import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json' with { type: 'json' };
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { expect, test } from 'vitest';
import { toSarif } from './sarif.ts';

// One of the schema's patterns is not valid in Unicode mode.
const validate = addFormats(new Ajv({ allErrors: true, strict: false, unicodeRegExp: false })).compile(schema);

function problemsIn(log) {
  validate(JSON.parse(JSON.stringify(log)));
  return validate.errors ?? [];
}

const issue = (id, alertId, rating, more = {}) => ({
  id,
  alertId,
  name: 'A [flaw] in {0}',
  description: '',
  solution: '',
  severity: { rating, score: 0 },
  cwes: [{ id: 'CWE-22' }, { id: 'CWE-200' }],
  asset: { type: 'port', value: '[2001:db8::9]:443' },
  hostnames: [],
  targets: [],
  evidence: 'Übersicht\n\\',
  confidence: 'possible',
  kev: null,
  ...more,
});

const ISSUES = [
  issue('1', 'CVE-2030-1000', 'critical', { kev: {}, hostnames: ['www.acme.example'] }),
  issue('2', 'CVE-2030-1000', 'medium', { targets: ['https://www.acme.example/a b'] }),
  issue('3', 'saved-query:1', 'info', { cwes: [] }),
];

test.each([
  { host: 'www.acme.example', issues: [], notChecked: [] },
  { host: '2001:db8::9', issues: ISSUES, notChecked: ['It did not answer.', 'It did not answer.'] },
])("the result for $host is valid by SARIF's schema", (outcome) => {
  const log = toSarif({ ...outcome, consoleUrl: 'https://foreshore.example' });

  expect(problemsIn(log)).toEqual([]);
  expect(problemsIn({ ...log, runs: [{ results: [] }] }), 'a run with no tool').not.toEqual([]);
});
