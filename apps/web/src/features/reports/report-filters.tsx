import { ISSUE_STATUSES, issueStatus } from '@foreshore/shared/schemas/issues';
import type { ReportFilter, ReportType } from '@foreshore/shared/schemas/reports';
import { RATINGS } from '@foreshore/shared/severity';
import type { ReactNode } from 'react';
import { useIsTrial } from '../../api/plan.ts';
import { ChoiceFilter, DateRangeFilter, TextFilter, ToggleFilter } from '../../ui/filters/index.ts';
import { MoreFilters } from '../../ui/filters/more.tsx';
import { Row } from '../../ui/layout.tsx';
import type { ViewParams } from '../../ui/view-params.tsx';
import { GroupFilter } from '../../widgets/group-filter.tsx';
import { RootFilter } from '../../widgets/root-filter.tsx';
import { ScoreFilters, scoresIn } from '../../widgets/score-filters.tsx';
import { SeverityFilter } from '../../widgets/severity-filter.tsx';

const TEXTS = {
  nameExact: 'Name is',
  nameIncludes: 'Name includes',
  nameStartsWith: 'Name starts with',
};

/** A saved filter as the parameters that the chips read. */
export function paramsOf({ rootAssetId, userGroupId, isAssetActive, isKev, ...rest }: ReportFilter): string {
  const values = {
    ...rest,
    exclude: undefined,
    rootAssetID: rootAssetId,
    userGroupID: userGroupId,
    isAssetActive: isAssetActive ? 1 : 0,
    isKev: isKev && 1,
  };
  const isShown = (name: string): boolean =>
    name in TEXTS || /^(rating|severity|epss|status|lastSeenAt|rootAssetID|userGroupID|isAssetActive|isKev)/.test(name);
  return new URLSearchParams(
    Object.entries(values).flatMap(([name, value]) =>
      isShown(name) && (value || value === 0) ? [[name, String(value)]] : [],
    ),
  ).toString();
}

/** What the chips say. Filters that only the API can set stay as they were saved. */
export const filterIn = (params: ViewParams, saved: ReportFilter): ReportFilter => ({
  ...saved,
  rootAssetId: params.list('rootAssetID'),
  userGroupId: params.list('userGroupID'),
  isAssetActive: params.text('isAssetActive') !== '0' || undefined,
  isKev: params.flag('isKev'),
  rating: params.list('rating', RATINGS),
  status: params.list('status', issueStatus.options),
  nameExact: params.text('nameExact'),
  nameIncludes: params.text('nameIncludes'),
  nameStartsWith: params.text('nameStartsWith'),
  ...scoresIn(params),
  lastSeenAtGte: params.number('lastSeenAtGte'),
  lastSeenAtLte: params.number('lastSeenAtLte'),
});

const ActiveOnlyFilter = (): ReactNode =>
  !useIsTrial() && <ToggleFilter isOnByDefault name="isAssetActive" label="Active assets only" />;

export function ReportFilters({ type }: { type: ReportType }): ReactNode {
  if (type === 'attestation')
    return (
      <Row>
        <RootFilter />
      </Row>
    );
  return (
    <Row sx={{ flexWrap: 'wrap' }}>
      {type === 'asset_inventory' && <ActiveOnlyFilter />}
      <RootFilter />
      <GroupFilter />
      <ChoiceFilter isMultiple name="status" label="Status" options={ISSUE_STATUSES} fallback="open" />
      <MoreFilters>
        <SeverityFilter />
        <ToggleFilter name="isKev" label="KEV only" />
        <ScoreFilters />
        <DateRangeFilter name="lastSeenAt" label="Last seen" />
        {Object.entries(TEXTS).map(([name, label]) => (
          <TextFilter key={name} name={name} label={label} />
        ))}
      </MoreFilters>
    </Row>
  );
}
