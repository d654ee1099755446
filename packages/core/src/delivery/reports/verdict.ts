import { describeGaps, isNothingChecked } from '@foreshore/shared/schemas/coverage';
import { plural } from '@foreshore/shared/text';
import type { AttestationContent, ReportContent, RunContent } from './content.ts';

const count = (value: number): string => value.toLocaleString('en');

function issuesSentence({ output, filter, isNarrowed, coverage }: ReportContent): string {
  const { total, byRating } = output.all_vuln_stats;
  const urgent = byRating.critical + byRating.high;
  if (total > 0 && filter.status?.every((status) => status === 'fixed'))
    return `${plural(total, 'issue has', 'issues have')} been fixed, of which ${count(urgent)} ${urgent === 1 ? 'was' : 'were'} critical or high.`;
  if (total > 0)
    return `Of ${plural(total, 'issue')}, ${count(urgent)} ${urgent === 1 ? 'is' : 'are'} critical or high.`;
  if (!coverage.checkedAt || isNothingChecked(coverage.hosts))
    return 'Nothing has been checked, so this report says nothing about the state of these assets.';
  if (isNarrowed || !filter.status?.includes('open')) return "No issue matches this report's filter.";
  return coverage.hosts.gaps.length > 0
    ? 'No open issue was found in what could be checked.'
    : 'No open issue was found.';
}

function attestationVerdict({ period, totals, hosts, pauses, unscanned }: AttestationContent): string {
  if (totals.completed === 0) return `No completed scan is on record for ${period.label}.`;
  const gaps = [
    unscanned.total > 0 && `${plural(unscanned.total, 'root asset')} with no completed scan`,
    pauses.total > 0 && `${plural(pauses.total, 'long pause')} in scanning`,
    totals.unfinished > 0 &&
      `${plural(totals.unfinished, 'scan')} that failed or ${totals.unfinished === 1 ? 'was' : 'were'} cancelled`,
    hosts.withGaps > 0 && `${plural(hosts.withGaps, 'host')} not checked in full every time`,
  ].filter(Boolean);
  const scans = `${plural(totals.completed, 'scan')} of ${plural(totals.roots, 'root asset')}`;
  return `The records for ${period.label} show ${scans} completed. ${gaps.length > 0 ? `The gaps are: ${gaps.join('; ')}.` : 'They show no gap.'}`;
}

/** The report in a few sentences, for its first page and for the mail that carries it. */
export function verdictOf(content: RunContent): string {
  if (content.type === 'attestation') return attestationVerdict(content);
  const { openKev } = content;
  const { notRechecked } = content.output.all_vuln_stats;
  return [
    issuesSentence(content),
    openKev > 0 &&
      `${plural(openKev, 'open issue is a flaw', 'open issues are flaws')} that attackers have used against other organisations, and should be fixed first. That is not evidence of a breach here.`,
    notRechecked > 0 &&
      `${plural(notRechecked, 'open issue')} could not be rechecked, and may or may not still be there.`,
    describeGaps(content.coverage.hosts),
  ]
    .filter(Boolean)
    .join(' ');
}
