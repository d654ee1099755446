import type { ReactNode } from 'react';
import { useRoots } from '../api/surface.ts';
import { ChoiceFilter } from '../ui/filters/index.ts';

/** Sets `rootAssetID`. */
export function RootFilter(): ReactNode {
  const roots = useRoots() ?? [];
  return (
    <ChoiceFilter
      isMultiple
      name="rootAssetID"
      label="Root asset"
      options={roots.map(({ id, value }) => [id, value])}
    />
  );
}
