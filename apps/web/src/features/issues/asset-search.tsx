import { Autocomplete, TextField } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { LIST, trpc } from '../../api/client.ts';
import type { AssetRef, Input } from '../../api/types.ts';
import { useDebounced } from '../../ui/use-debounced.ts';

const MAX_OPTIONS = 50;
const DEBOUNCE_MS = 300;

interface Props {
  id?: string;
  label: string;
  among?: Input<'assets', 'list'>;
  assetId: string | undefined;
  onChange: (assetId: string | undefined) => void;
}

export function useAsset(id: string | undefined): AssetRef | undefined {
  return useQuery(trpc.assets.get.queryOptions({ id: id ?? '' }, { enabled: Boolean(id) })).data;
}

export function AssetSearch({ id, label, among, assetId, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const valueIncludes = useDebounced(typed.slice(0, 255), DEBOUNCE_MS);
  const found = useQuery(
    trpc.assets.list.queryOptions({ ...among, valueIncludes, size: MAX_OPTIONS, orderBy: 'value' }, LIST),
  );
  return (
    <Autocomplete<AssetRef>
      id={id}
      size="small"
      openOnFocus
      options={found.data?.data ?? []}
      loading={found.isPending}
      value={useAsset(assetId) ?? null}
      filterOptions={(options) => options}
      getOptionKey={(asset) => asset.id}
      getOptionLabel={(asset) => asset.value}
      isOptionEqualToValue={(one, other) => one.id === other.id}
      onInputChange={(_, text, reason) => setTyped(reason === 'input' ? text : '')}
      onChange={(_, asset) => onChange(asset?.id)}
      renderInput={(input) => <TextField {...input} placeholder={label} />}
    />
  );
}
