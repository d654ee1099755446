import { unique } from '@foreshore/shared/collections';
import { CHECK_GROUPS, CONFIDENCES, ISSUE_TYPES, OWN_SOURCE, QUERY_SOURCE } from '@foreshore/shared/schemas/issues';
import { RATINGS } from '@foreshore/shared/severity';
import { Box } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { useIsTrial } from '../../api/plan.ts';
import type { Input } from '../../api/types.ts';
import {
  ChoiceFilter,
  DateRangeFilter,
  FilterPopover,
  SearchFilter,
  TextFilter,
  ToggleFilter,
} from '../../ui/filters/index.ts';
import { MoreFilters } from '../../ui/filters/more.tsx';
import { capitalised } from '../../ui/format.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { GroupFilter } from '../../widgets/group-filter.tsx';
import { QueryFilter } from '../../widgets/query-filter.tsx';
import { RootFilter } from '../../widgets/root-filter.tsx';
import { ScoreFilters, scoresIn } from '../../widgets/score-filters.tsx';
import { SeverityFilter } from '../../widgets/severity-filter.tsx';
import { AssetSearch, useAsset } from './asset-search.tsx';
import { useAssignees } from './assign.tsx';
import { sourceLabel } from './issue-badges.tsx';

export type IssueFilter = NonNullable<Input<'issues', 'assign'>['filter']>;

const TYPES = { cve: 'CVE', dast: 'Web check', other: 'Misconfiguration' };
const NOBODY = 'nobody';

/** Those that only links set, each with the label of its chip. */
const LINKED = { nameExact: 'Name', alertId: 'Check or CVE', actionID: 'Action', assetValueIncludes: 'Asset' };

export function useIssueFilter(): IssueFilter {
  const params = useViewParams();
  const { text, list, flag, number } = params;
  const assignee = text('assignee');
  return {
    query: text('query'),
    nameIncludes: text('nameIncludes'),
    nameExact: text('nameExact'),
    alertId: list('alertId'),
    actionID: text('actionID'),
    ruleID: list('ruleID'),
    rating: list('rating', RATINGS),
    type: list('type', ISSUE_TYPES),
    group: list('group', Object.keys(CHECK_GROUPS)),
    confidence: list('confidence', CONFIDENCES),
    source: list('source'),
    assetID: list('assetID'),
    rootAssetID: list('rootAssetID'),
    techID: list('techID'),
    userGroupID: list('userGroupID'),
    tags: list('tags'),
    assetValueIncludes: text('assetValueIncludes'),
    assigneeID: assignee && assignee !== NOBODY ? [assignee] : undefined,
    isAssigned: assignee === NOBODY ? false : undefined,
    isKev: flag('kev'),
    isNew: flag('isNew'),
    isOverdue: flag('isOverdue'),
    isUnreachable: flag('isUnreachable'),
    isPossiblyFixed: flag('isPossiblyFixed'),
    isAssetActive: flag('isAssetActive'),
    ...scoresIn(params),
    createdAtGte: number('createdAtGte'),
    createdAtLte: number('createdAtLte'),
    lastSeenAtGte: number('lastSeenAtGte'),
    lastSeenAtLte: number('lastSeenAtLte'),
  };
}

function AssetFilter(): ReactNode {
  const params = useViewParams();
  const assetId = params.text('assetID');
  const asset = useAsset(assetId);
  return (
    <FilterPopover
      label="Affected asset"
      value={assetId && (asset?.value ?? '…')}
      onClear={() => params.set({ assetID: null })}
    >
      {(close) => (
        <Box sx={{ p: 1.5, width: 320 }}>
          <AssetSearch
            label="Search assets with open issues"
            among={{ hasDirectIssues: true }}
            assetId={assetId}
            onChange={(assetID) => {
              params.set({ assetID });
              close();
            }}
          />
        </Box>
      )}
    </FilterPopover>
  );
}

function SourceFilter(): ReactNode {
  const chosen = useViewParams().list('source') ?? [];
  const known = useQuery(trpc.findings.sources.queryOptions()).data?.map(({ source }) => source) ?? [];
  const options = unique([OWN_SOURCE, QUERY_SOURCE, ...known, ...chosen]).map((source): [string, string] => [
    source,
    sourceLabel(source),
  ]);
  return <ChoiceFilter isMultiple name="source" label="Source" options={options} />;
}

export const BasicFilters = (): ReactNode => (
  <>
    <SearchFilter name="nameIncludes" label="Search by name or CVE" width={200} />
    <SeverityFilter />
    <ToggleFilter name="kev" label="KEV only" />
  </>
);

/** `children` are further filters that always show. */
export function IssueFilters({ children }: { children?: ReactNode }): ReactNode {
  const params = useViewParams();
  const people = useAssignees().map(({ id, email }): [string, string] => [id, email]);
  const technology = params.text('techID');
  const isTrial = useIsTrial();
  const rule = params.text('ruleID');
  return (
    <>
      <BasicFilters />
      <ToggleFilter name="isOverdue" label="Overdue" />
      <RootFilter />
      <GroupFilter />
      {children}
      {Object.entries(LINKED).map(
        ([name, label]) => params.text(name) && <TextFilter key={name} name={name} label={label} />,
      )}
      {rule && <ChoiceFilter name="ruleID" label="Covered by" options={{ [rule]: 'one rule' }} />}
      {technology && <ChoiceFilter name="techID" label="Caused by" options={{ [technology]: 'one technology' }} />}
      <MoreFilters>
        <QueryFilter />
        <AssetFilter />
        <ChoiceFilter name="assignee" label="Assignee" options={[[NOBODY, 'Nobody'], ...people]} />
        <ChoiceFilter isMultiple name="type" label="Type" options={TYPES} />
        <ChoiceFilter isMultiple name="group" label="Check group" options={CHECK_GROUPS} />
        <ChoiceFilter
          isMultiple
          name="confidence"
          label="Confidence"
          options={CONFIDENCES.map((one) => [one, capitalised(one)])}
        />
        <SourceFilter />
        <TextFilter name="tags" label="Asset tag" />
        <ScoreFilters />
        <DateRangeFilter name="createdAt" label="First seen" />
        <DateRangeFilter name="lastSeenAt" label="Last seen between" />
        <ToggleFilter name="isNew" label="New" />
        <ToggleFilter name="isPossiblyFixed" label="Possibly fixed" />
        <ToggleFilter name="isUnreachable" label="Unreachable" />
        {!isTrial && <ToggleFilter name="isAssetActive" label="Active assets only" />}
      </MoreFilters>
    </>
  );
}
