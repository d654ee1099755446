import {
  ASSET_TYPES,
  type AssetType,
  DISCOVERY_METHODS,
  type DiscoveryMethod,
  SCAN_MODES,
} from '@foreshore/shared/graph';
import { CERTIFICATE_STATUSES } from '@foreshore/shared/schemas/assets';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { useActiveOnly, useIsTrial } from '../../api/plan.ts';
import type { Input } from '../../api/types.ts';
import { ChoiceFilter, DateRangeFilter, SearchFilter, TextFilter, ToggleFilter } from '../../ui/filters/index.ts';
import { MoreFilters } from '../../ui/filters/more.tsx';
import { capitalised, formatCount } from '../../ui/format.ts';
import { useViewParams } from '../../ui/view-params.tsx';
import { ASSET_KINDS } from '../../widgets/asset-types.ts';
import { GroupFilter } from '../../widgets/group-filter.tsx';
import { QueryFilter } from '../../widgets/query-filter.tsx';
import { RootFilter } from '../../widgets/root-filter.tsx';
import { statusLabel } from './certificates.tsx';
import { useTagNames } from './tags.tsx';

export type AssetFilter = Input<'assets', 'counts'>;

export interface Scope {
  /** Without one, every type but ports. */
  type?: AssetType;
  /** Limits the list to what was found under one root, as in that root's drawer page. */
  rootId?: string;
}

const LISTED_TYPES = ASSET_TYPES.filter((type) => type !== 'port');
const METHODS = Object.keys(DISCOVERY_METHODS) as DiscoveryMethod[];
const USUAL_SERVICES = ['http', 'ssh', 'rdp', 'ftp', 'smtp', 'dns', 'mysql', 'postgres', 'redis'];
const USUAL_PORTS = [80, 443, 8080, 21, 22, 25, 53, 110, 143, 3306, 5432, 27_017, 6379];

export function useAssetFilter({ type, rootId }: Scope): AssetFilter {
  const params = useViewParams();
  const activeOnly = useActiveOnly();
  const sslCertificate = {
    status: params.list('status', CERTIFICATE_STATUSES),
    issuer: params.text('issuer'),
  };
  return {
    assetType: type ? [type] : (params.list('assetType', LISTED_TYPES) ?? LISTED_TYPES),
    valueIncludes: params.text('valueIncludes'),
    ...(type === 'ssl' && { metadata: { sslCertificate } }),
    ...(rootId ? { rootAssetID: [rootId], isRoot: false } : { rootAssetID: params.list('rootAssetID') }),
    query: params.text('query'),
    userGroupID: params.list('userGroupID'),
    isActive: params.text('show') === 'all' ? undefined : activeOnly,
    isBeyondLimit: params.flag('isBeyondLimit'),
    hasIssues: params.flag('hasIssues'),
    hasMaliciousTrafficHits: params.flag('hasMaliciousTrafficHits'),
    scannableOnly: params.flag('scannableOnly'),
    tags: params.list('tags'),
    scanMode: params.list('scanMode', SCAN_MODES),
    discoveryMethod: params.list('discoveryMethod', METHODS),
    port: params.ports('port'),
    service: params.list('service'),
    ip: params.text('ip'),
    createdAtGte: params.number('createdAtGte'),
    createdAtLte: params.number('createdAtLte'),
    lastSeenAtGte: params.number('lastSeenAtGte'),
    lastSeenAtLte: params.number('lastSeenAtLte'),
  };
}

/** `inactive` is how many rows the active-only filter hides. */
export function AssetFilters({ type, rootId, inactive }: Scope & { inactive: number }): ReactNode {
  const tags = useTagNames();
  const isMonitored = useQuery(trpc.userSettings.get.queryOptions()).data?.isTrafficMonitoringEnabled;
  const isTrial = useIsTrial();
  const isBeyondLimit = useViewParams().flag('isBeyondLimit');
  return (
    <>
      <SearchFilter name="valueIncludes" label="Search assets" width={200} />
      {!type && (
        <ChoiceFilter
          isMultiple
          name="assetType"
          label="Type"
          options={LISTED_TYPES.map((kind) => [kind, ASSET_KINDS[kind].label])}
        />
      )}
      {type === 'ssl' && (
        <ChoiceFilter
          isMultiple
          name="status"
          label="Status"
          options={CERTIFICATE_STATUSES.map((status) => [status, statusLabel(status)])}
        />
      )}
      {type === 'ssl' && <TextFilter name="issuer" label="Issuer" />}
      {type === 'port' && (
        <TextFilter name="port" label="Port" hint="One or several, such as 22, 3389." suggestions={USUAL_PORTS} />
      )}
      {type === 'port' && <TextFilter name="service" label="Service" suggestions={USUAL_SERVICES} />}
      {type === 'port' && <TextFilter name="ip" label="IP address" hint="An exact address." />}
      {!rootId && <RootFilter />}
      {!rootId && <GroupFilter />}
      <ToggleFilter name="hasIssues" label="With issues" />
      {isMonitored && (type === 'ipv4' || type === 'ipv6') && (
        <ToggleFilter name="hasMaliciousTrafficHits" label="Malicious traffic" />
      )}
      {isBeyondLimit && <ToggleFilter name="isBeyondLimit" label="Beyond the plan's limit" />}
      {!isTrial && (
        <ChoiceFilter
          name="show"
          label="Show"
          options={{ active: 'Active only', all: 'All assets' }}
          fallback="active"
          note={inactive > 0 ? `${formatCount(inactive)} hidden` : undefined}
        />
      )}
      <MoreFilters>
        <QueryFilter />
        <ChoiceFilter isMultiple name="tags" label="Tag" options={tags.map((name) => [name, name])} />
        <DateRangeFilter name="createdAt" label="Discovered" />
        <DateRangeFilter name="lastSeenAt" label="Last seen" />
        <ChoiceFilter isMultiple name="discoveryMethod" label="Found by" options={DISCOVERY_METHODS} />
        <ChoiceFilter
          isMultiple
          name="scanMode"
          label="Scan mode"
          options={SCAN_MODES.map((mode) => [mode, capitalised(mode)])}
        />
        <ToggleFilter name="scannableOnly" label="Scannable" />
      </MoreFilters>
    </>
  );
}
