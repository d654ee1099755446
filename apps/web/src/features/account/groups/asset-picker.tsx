import { Autocomplete, Checkbox, FormControlLabel, TextField } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { trpc } from '../../../api/client.ts';
import type { Output } from '../../../api/types.ts';
import { Field } from '../../../ui/form.tsx';
import { IconAction } from '../../../ui/icon-action.tsx';
import { Row } from '../../../ui/layout.tsx';
import { Mono, Truncated } from '../../../ui/text.tsx';
import { HAIRLINE } from '../../../ui/theme/colours.ts';
import { useDebounced } from '../../../ui/use-debounced.ts';

type Chosen = Output<'groups', 'get'>['assets'][number];
type Option = Omit<Chosen, 'includeChildren'>;

const MAX_OPTIONS = 50;

const labelOf = ({ value, isRoot }: Option): string => (isRoot ? `Root asset: ${value}` : value);

/** Roots come first, however many other names match. */
function useMatches(text: string): { options: Option[]; isLoading: boolean } {
  const search = { valueIncludes: useDebounced(text, 300).slice(0, 255), size: MAX_OPTIONS, orderBy: 'value' } as const;
  const kept = { placeholderData: keepPreviousData };
  const roots = useQuery(trpc.assets.list.queryOptions({ ...search, isRoot: true }, kept));
  const others = useQuery(trpc.assets.list.queryOptions({ ...search, isRoot: false, excludeAssetType: ['ssl'] }, kept));
  const found = [...(roots.data?.data ?? []), ...(others.data?.data ?? [])].slice(0, MAX_OPTIONS);
  return { options: found.map(({ id, value, isRoot }) => ({ id, value, isRoot })), isLoading: others.isFetching };
}

export function AssetPicker({
  chosen,
  onChange,
}: {
  chosen: Chosen[];
  onChange: (assets: Chosen[]) => void;
}): ReactNode {
  const id = useId();
  const [text, setText] = useState('');
  const { options, isLoading } = useMatches(text);
  const toggle = (asset: Chosen): void =>
    onChange(chosen.map((other) => (other === asset ? { ...asset, includeChildren: !asset.includeChildren } : other)));

  return (
    <>
      <Field
        id={id}
        label="Add an asset"
        hint="Children are the names below an asset, with their addresses, ports and certificates."
      >
        <Autocomplete
          id={id}
          size="small"
          value={null}
          inputValue={text}
          loading={isLoading}
          options={options.filter((option) => !chosen.some((asset) => asset.id === option.id))}
          filterOptions={(offered) => offered}
          getOptionLabel={labelOf}
          getOptionKey={(option) => option.id}
          noOptionsText="No asset matches"
          onInputChange={(_, typed, reason) => setText(reason === 'input' ? typed : '')}
          onChange={(_, option) => option && onChange([...chosen, { ...option, includeChildren: true }])}
          renderInput={(input) => <TextField {...input} placeholder="Search by name or address" />}
        />
      </Field>
      {chosen.map((asset, index) => (
        <Row key={asset.id} sx={{ height: 38, mt: index === 0 ? 1.5 : 0, borderTop: HAIRLINE }}>
          <Truncated sx={{ flex: 1 }}>
            <Mono>{labelOf(asset)}</Mono>
          </Truncated>
          <FormControlLabel
            label="Include children"
            control={<Checkbox checked={asset.includeChildren} onChange={() => toggle(asset)} />}
          />
          <IconAction
            label={`Remove ${asset.value}`}
            icon={X}
            onClick={() => onChange(chosen.filter((other) => other !== asset))}
          />
        </Row>
      ))}
    </>
  );
}
