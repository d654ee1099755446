import { Box, Dialog, InputBase, ListSubheader, useAutocomplete } from '@mui/material';
import { Search } from 'lucide-react';
import { Fragment, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { useNavigate } from 'react-router';
import { Row, Spacer } from '../../ui/layout.tsx';
import { Muted, Truncated } from '../../ui/text.tsx';
import { colour, HAIRLINE, tone } from '../../ui/theme/colours.ts';
import { type Result, useResults } from './use-results.ts';

const OPTION = {
  height: 34,
  px: 1,
  borderRadius: 1,
  cursor: 'pointer',
  '&.Mui-focused': { bgcolor: tone('accent').fill },
};

function SearchBox({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const [typed, setTyped] = useState('');
  const { results, isLoading } = useResults(typed.trim());
  // An Enter that comes before the results takes the first of them, unless more is typed.
  const [enteredEarly, setEnteredEarly] = useState<string>();
  function go(result: Result | null): void {
    onClose();
    if (result) void navigate(result.to);
  }
  const goLater = useEffectEvent(go);
  const awaited = enteredEarly === typed && !isLoading ? results[0] : undefined;
  useEffect(() => {
    if (awaited) goLater(awaited);
  }, [awaited]);

  const { getRootProps, getInputProps, getListboxProps, getOptionProps } = useAutocomplete({
    open: true,
    autoHighlight: true,
    options: results,
    filterOptions: (all) => all,
    getOptionKey: ({ to }) => to,
    value: null,
    inputValue: typed,
    onInputChange: (_, value, reason) => reason === 'input' && setTyped(value),
    onClose: (_, reason) => reason === 'escape' && onClose(),
    onChange: (_, result) => go(result),
  });

  return (
    <div {...getRootProps()}>
      <Row sx={{ px: 2, height: 48, borderBottom: HAIRLINE }}>
        <Search color={colour.muted} />
        <InputBase
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- the dialog exists to be typed in
          autoFocus
          fullWidth
          placeholder="Search for an asset, CVE, technology or page"
          inputProps={{ ...getInputProps(), 'aria-label': 'Search', maxLength: 255 }}
          onKeyDown={({ key }) => setEnteredEarly(key === 'Enter' && results.length === 0 ? typed : undefined)}
          sx={{ fontSize: 14 }}
        />
      </Row>
      {results.length === 0 && (
        <Box sx={{ p: 2, color: 'text.secondary' }}>{isLoading ? 'Loading...' : 'Nothing found'}</Box>
      )}
      <Box
        component="ul"
        {...getListboxProps()}
        aria-label="Results"
        sx={{ m: 0, p: 1, maxHeight: 440, overflow: 'auto', '&:empty': { p: 0 } }}
      >
        {results.map((option, index) => {
          const { key, ...props } = getOptionProps({ option, index });
          return (
            <Fragment key={key}>
              {option.group !== results[index - 1]?.group && (
                <ListSubheader disableSticky aria-hidden>
                  {option.group}
                </ListSubheader>
              )}
              <Box component="li" {...props} sx={{ ...OPTION, display: 'flex', alignItems: 'center', gap: 1 }}>
                <option.icon color={colour.muted} />
                <Truncated>{option.label}</Truncated>
                <Spacer />
                <Muted sx={{ fontSize: 12, whiteSpace: 'nowrap' }}>{option.note}</Muted>
              </Box>
            </Fragment>
          );
        })}
      </Box>
    </div>
  );
}

export default function SearchDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog
      open
      onClose={onClose}
      slotProps={{ paper: { 'aria-label': 'Search', sx: { alignSelf: 'start', mt: '12vh' } } }}
    >
      <SearchBox onClose={onClose} />
    </Dialog>
  );
}
