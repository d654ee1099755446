import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asciiJson, MAX_EVENT_BYTES, toOcsf } from './ocsf.ts';

const ID = '11111111-1111-4111-8111-111111111111';
const time = '2026-01-02T03:04:05.678Z';

test('an event fits a syslog message and keeps its ids, whatever text a host or a feed wrote', () => {
  const text = fc
    .tuple(fc.constantFrom('a', '"', '\n', '語', '😀'), fc.constantFrom(1, 100, 8000))
    .map(([unit, count]) => unit.repeat(count));
  const list = fc.tuple(text, fc.constantFrom(0, 3, 100)).map(([item, count]) => Array(count).fill(item.slice(0, 254)));
  const issue = fc.record({
    ...Object.fromEntries(
      ['name', 'alertId', 'description', 'solution', 'evidence', 'target', 'jiraIssueUrl'].map((name) => [name, text]),
    ),
    software: fc.record({ name: text, version: text, fixedIn: text }),
    references: list,
    sources: list,
  });
  const fixed = { id: ID, status: 'open', rating: 'high', cwes: [], dueAt: time, createdAt: time, lastSeenAt: time };
  fc.assert(
    fc.property(issue, text, list, (given, name, hostnames) => {
      const asset = { id: ID, type: 'domain', value: name, location: { name } };
      const url = `https://easm.example/issues/all/${ID}?tenant=${ID}`;
      const event = { id: ID, time, text: name, url, asset, hostnames, issue: { ...given, ...fixed } };
      const ocsf = toOcsf('issue.opened', event, { tenant: { id: ID, name }, version: '1.0.0' });
      expect(asciiJson(ocsf).length).toBeLessThanOrEqual(MAX_EVENT_BYTES);
      expect(JSON.parse(asciiJson(ocsf))).toMatchObject({
        class_name: 'Vulnerability Finding',
        finding_info: { uid: ID, src_url: url },
        metadata: { uid: ID, event_code: 'issue.opened' },
      });
    }),
    { seed: 1, numRuns: 60 },
  );
});
