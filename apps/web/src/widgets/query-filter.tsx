import { Box, FormHelperText } from '@mui/material';
import { type ReactNode, useState } from 'react';
import { FilterPopover } from '../ui/filters/index.ts';
import { useViewParams } from '../ui/view-params.tsx';
import { QueryInput } from './query-input.tsx';

function Editor({ close }: { close: () => void }): ReactNode {
  const params = useViewParams();
  const [draft, setDraft] = useState(params.text('query') ?? '');
  function apply(query: string): void {
    params.set({ query: query.trim() });
    close();
  }
  return (
    <Box sx={{ p: 1.5, width: 'min(520px, 100vw - 32px)' }}>
      <QueryInput isFocused value={draft} onChange={setDraft} onSubmit={apply} />
      <FormHelperText>Enter applies it, beside the other filters.</FormHelperText>
    </Box>
  );
}

/** A chip for a list's parameter `query`. */
export function QueryFilter(): ReactNode {
  const params = useViewParams();
  return (
    <FilterPopover label="Query" value={params.text('query')} onClear={() => params.set({ query: null })}>
      {(close) => <Editor close={close} />}
    </FilterPopover>
  );
}
