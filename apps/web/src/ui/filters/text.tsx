import { Box, Chip, FormHelperText, OutlinedInput } from '@mui/material';
import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Row } from '../layout.tsx';
import { useViewParams } from '../view-params.tsx';
import { FilterPopover } from './filter-chip.tsx';

const DEBOUNCE_MS = 200;

/** What is typed, which reaches the parameter after a pause. */
export function useDraft(name: string): [string, (draft: string) => void] {
  const params = useViewParams();
  const applied = params.text(name) ?? '';
  const [draft, setDraft] = useState<string>();
  const apply = useEffectEvent((text: string) => params.set({ [name]: text }));
  if (draft === applied) setDraft(undefined);
  useEffect(() => {
    if (draft === undefined) return undefined;
    const timer = setTimeout(() => apply(draft), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  return [draft ?? applied, setDraft];
}

function goToRows(event: KeyboardEvent): void {
  if (event.key !== 'ArrowDown') return;
  event.preventDefault();
  event.currentTarget.closest('.data-table')?.querySelector<HTMLElement>('tbody tr')?.focus();
}

export function SearchFilter({ name, label, width = 220 }: { name: string; label: string; width?: number }): ReactNode {
  const [draft, setDraft] = useDraft(name);
  return (
    <OutlinedInput
      type="search"
      placeholder={label}
      value={draft}
      onChange={(event) => setDraft(event.target.value)}
      onKeyDown={goToRows}
      startAdornment={<Search style={{ width: 14, marginRight: 6, opacity: 0.6 }} />}
      inputProps={{ 'aria-label': label, 'aria-keyshortcuts': '/', maxLength: 255 }}
      sx={{ height: 28, width, pl: 1, fontSize: 12.5, '& input': { py: 0, pr: 1 } }}
    />
  );
}

/** A chip for one exact value, such as a port or an address. */
export function TextFilter({
  name,
  label,
  suggestions,
  hint,
}: {
  name: string;
  label: string;
  suggestions?: readonly (string | number)[];
  hint?: string;
}): ReactNode {
  const params = useViewParams();
  const [draft, setDraft] = useDraft(name);
  return (
    <FilterPopover label={label} value={params.text(name)} onClear={() => params.set({ [name]: null })}>
      {(close) => (
        <Box sx={{ p: 1.5, width: 260 }}>
          <OutlinedInput
            // oxlint-disable-next-line jsx-a11y/no-autofocus -- the popover was just opened
            autoFocus
            fullWidth
            size="small"
            value={draft}
            inputProps={{ 'aria-label': label, maxLength: 255 }}
            onChange={(event) => setDraft(event.target.value)}
            onKeyUp={(event) => event.key === 'Enter' && draft && close()}
          />
          {hint && <FormHelperText>{hint}</FormHelperText>}
          {suggestions && (
            <Row sx={{ flexWrap: 'wrap', gap: 0.5, mt: 1 }}>
              {suggestions.map((value) => (
                <Chip key={value} label={value} onClick={() => setDraft(String(value))} />
              ))}
            </Row>
          )}
        </Box>
      )}
    </FilterPopover>
  );
}
