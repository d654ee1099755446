import type { AssetType } from '@foreshore/shared/graph';
import type { ReactNode } from 'react';
import { ChoiceFilter } from '../../ui/filters/index.ts';
import { ASSET_KINDS } from '../../widgets/asset-types.ts';

export const TypeFilter = ({ types, label = 'Type' }: { types: readonly AssetType[]; label?: string }): ReactNode => (
  <ChoiceFilter
    isMultiple
    name="assetType"
    label={label}
    options={types.map((type) => [type, ASSET_KINDS[type].label])}
  />
);
