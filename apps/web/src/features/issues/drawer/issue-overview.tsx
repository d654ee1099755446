import { days } from '@foreshore/shared/time';
import { Alert, AlertTitle, Box, Stack } from '@mui/material';
import { Flame } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDate, formatPercent } from '../../../ui/format.ts';
import { KeyValues } from '../../../ui/key-values.tsx';
import { Row, Section } from '../../../ui/layout.tsx';
import { CodeBlock, ExternalLink, Mono, Muted, Prose, RelativeTime } from '../../../ui/text.tsx';
import { tone } from '../../../ui/theme/colours.ts';
import { AssetLink } from '../../../widgets/asset-name.tsx';
import { CONFIDENCE_TEXT, sourceLabel } from '../issue-badges.tsx';
import { Comments } from './comments.tsx';
import { type IssueDetail, RetestNotice } from './retest.tsx';
import { Sightings } from './sightings.tsx';
import { Triage } from './triage.tsx';

export function IssueOverview({ issue }: { issue: IssueDetail }): ReactNode {
  const { kev, epss, software, severity } = issue;
  const identifiers = [issue.cve, issue.euvd, ...issue.cwes].filter((reference) => reference !== null);
  const lifetime = Math.floor((Date.parse(issue.lastSeenAt) - Date.parse(issue.createdAt)) / days(1));
  return (
    <>
      <RetestNotice issue={issue} />
      {kev && (
        <Alert
          role="note"
          icon={<Flame />}
          sx={{ color: tone('kev').text, bgcolor: tone('kev').fill, '& .MuiAlert-icon': { color: 'inherit' } }}
        >
          <AlertTitle>Known to be exploited: {kev.vulnerability}</AlertTitle>
          CISA listed it on {formatDate(kev.added)}, with action due by {formatDate(kev.action.due)}. {kev.action.name}
        </Alert>
      )}
      <Section title="Summary">
        <Box sx={{ mb: 1.5 }}>
          <Prose>{issue.description}</Prose>
        </Box>
        <KeyValues
          items={{
            Score: `${issue.baseScore.toFixed(1)}${severity.version ? ` (CVSS ${severity.version})` : ''}`,
            'Re-rated to': issue.rules.some(({ action }) => action === 'rerate') && severity.score.toFixed(1),
            EPSS:
              epss &&
              `${formatPercent(epss.score)} chance of exploitation within 30 days, higher than ${formatPercent(epss.percentile)} of CVEs`,
            Source: issue.sources.map(sourceLabel).join(', '),
            Confidence: CONFIDENCE_TEXT[issue.confidence],
            Software: software && `${software.name} ${software.version}`,
            'Fixed in': software && (software.fixedIn ?? 'No version is named yet'),
            Identifiers: identifiers.length > 0 && (
              <Row sx={{ flexWrap: 'wrap', gap: '0 16px' }}>
                {identifiers.map(({ id, url }) => (
                  <ExternalLink key={id} href={url}>
                    {id}
                  </ExternalLink>
                ))}
              </Row>
            ),
          }}
        />
      </Section>
      <Section title="Solution">
        <Prose>{issue.solution}</Prose>
      </Section>
      <Triage issue={issue} />
      <Comments issue={issue} />
      <Section title="Where it was found">
        <KeyValues
          items={{
            Asset: <AssetLink asset={issue.asset} />,
            Names: issue.asset.type !== 'domain' && issue.hostnames.length > 0 && (
              <Mono>{issue.hostnames.join(', ')}</Mono>
            ),
            'Root asset': <AssetLink asset={issue.asset.rootAsset} />,
            Targets: issue.targets.length > 0 && (
              <Mono sx={{ whiteSpace: 'pre-line' }}>{issue.targets.join('\n')}</Mono>
            ),
            Places: issue.sightings.length > 0 && <Sightings sightings={issue.sightings} />,
            'First seen': <RelativeTime value={issue.createdAt} />,
            'Last seen': <RelativeTime value={issue.lastSeenAt} />,
            Lifetime: lifetime > 1 && `${lifetime} days`,
            Closed: issue.closedAt && (
              <>
                <RelativeTime value={issue.closedAt} /> {issue.closedReason && `(${issue.closedReason})`}
              </>
            ),
          }}
        />
      </Section>
      {issue.evidence && (
        <Section title="Evidence">
          <CodeBlock>{issue.evidence}</CodeBlock>
        </Section>
      )}
      {issue.sightings.map(
        ({ source, place, evidence }, index) =>
          evidence &&
          evidence !== issue.evidence && (
            <Section key={index} title={`Evidence from ${source} at ${place}`}>
              <CodeBlock>{evidence}</CodeBlock>
            </Section>
          ),
      )}
      {/* Those that there are have a tab. */}
      {issue.requests.length === 0 && (
        <Section title="Requests and responses">
          <Muted>No requests to display</Muted>
        </Section>
      )}
      {issue.references.length > 0 && (
        <Section title="References">
          <Stack spacing={0.5} sx={{ alignItems: 'start' }}>
            {issue.references.map((url) => (
              <ExternalLink key={url} href={url} />
            ))}
          </Stack>
        </Section>
      )}
    </>
  );
}
