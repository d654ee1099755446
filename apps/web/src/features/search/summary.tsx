import { isNothingChecked } from '@foreshore/shared/schemas/coverage';
import { type Facet, FACETS, type SearchSummary } from '@foreshore/shared/schemas/search';
import { plural } from '@foreshore/shared/text';
import { Alert, Box, ButtonBase, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { formatCount } from '../../ui/format.ts';
import { Muted, Truncated } from '../../ui/text.tsx';
import { colour } from '../../ui/theme/colours.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { ASSET_KINDS } from '../../widgets/asset-types.ts';

const MAX_CUSTOMERS = 10;

const TITLES: Record<Facet, string> = { type: 'Type', port: 'Port', product: 'Product', country: 'Country' };
const COUNTRIES = new Intl.DisplayNames('en', { type: 'region' });

function labelOf(facet: Facet, value: string): string {
  if (facet === 'type') return Object.entries(ASSET_KINDS).find(([type]) => type === value)?.[1].label ?? value;
  return (facet === 'country' && /^[A-Z]{2}$/.test(value) && COUNTRIES.of(value)) || value;
}

interface Choice {
  label: string;
  count: number;
  /** The parameters that narrow the search to it. */
  change: Record<string, string>;
}

const CHOICE = {
  width: '100%',
  justifyContent: 'space-between',
  gap: 1,
  height: 24,
  px: 0.75,
  font: 'inherit',
  borderRadius: 1,
  '&:hover': { bgcolor: colour.subtle },
};

function Counts({ title, choices }: { title: string; choices: Choice[] }): ReactNode {
  const params = useViewParams();
  if (choices.length === 0) return null;
  return (
    <Box component="section" aria-label={`By ${title.toLowerCase()}`} sx={{ minWidth: 0, fontSize: 12.5 }}>
      <Typography variant="h3" component="h2" sx={{ px: 0.75, mb: 0.5 }}>
        {title}
      </Typography>
      {choices.map(({ label, count, change }) => (
        <ButtonBase key={JSON.stringify(change)} title={label} onClick={() => params.set(change)} sx={CHOICE}>
          <Truncated>{label}</Truncated> <Muted>{formatCount(count)}</Muted>
        </ButtonBase>
      ))}
    </Box>
  );
}

/** The results, and beside or below them the counts to narrow them by. */
export function WithFacets({
  summary,
  isPortfolio,
  children,
}: {
  summary?: SearchSummary;
  isPortfolio?: boolean;
  children: ReactNode;
}): ReactNode {
  const customers = ((isPortfolio && summary?.customers) || [])
    .slice(0, MAX_CUSTOMERS)
    .map(({ id, name, count }) => ({ label: name, count, change: { tenantID: id } }));
  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) 172px' },
        gap: 1.5,
        alignItems: 'start',
      }}
    >
      {children}
      <Box sx={{ display: 'grid', gridTemplateColumns: { xs: '1fr 1fr', md: '1fr' }, gap: 1.5 }}>
        <Counts title="Customer" choices={customers} />
        {FACETS.map((facet) => (
          <Counts
            key={facet}
            title={TITLES[facet]}
            choices={(summary?.facets[facet] ?? []).map(({ value, count, query }) => ({
              label: labelOf(facet, value),
              count,
              change: { query },
            }))}
          />
        ))}
      </Box>
    </Box>
  );
}

function sentencesOn(
  { hosts, customers, unknownVersions }: SearchSummary['notChecked'],
  isPortfolio?: boolean,
): string[] {
  const missing = hosts.total - hosts.checked;
  return [
    hosts.total === 0 && 'There is no host to search yet.',
    missing > 0 &&
      `Not checked in full: ${formatCount(missing)} of ${plural(hosts.total, 'host')}, which may match too.`,
    isPortfolio && customers > 0 && `The answer may be incomplete for ${plural(customers, 'customer')}.`,
    unknownVersions > 0 && `The version is unknown on ${plural(unknownVersions, 'more asset')} that may match.`,
  ].filter((sentence) => typeof sentence === 'string');
}

/** What the answer cannot speak for. `action` leads to the details. */
export function NotChecked({
  summary,
  isPortfolio,
  action,
}: {
  summary?: SearchSummary;
  isPortfolio?: boolean;
  action: ReactNode;
}): ReactNode {
  if (!summary) return null;
  const { hosts } = summary.notChecked;
  const sentences = sentencesOn(summary.notChecked, isPortfolio);
  return (
    <>
      {summary.warnings.map(({ message }) => (
        <Alert key={message} severity="warning">
          {message}
        </Alert>
      ))}
      {sentences.length > 0 ? (
        <Alert role="note" severity={isNothingChecked(hosts) ? 'warning' : 'info'} sx={{ alignItems: 'center' }}>
          {sentences.join(' ')} {action}
        </Alert>
      ) : (
        <Muted>Checked in full: all of {plural(hosts.total, 'host')}.</Muted>
      )}
    </>
  );
}
