import { QUERY_LIMITS } from '@foreshore/shared/query/text';
import type { Completions } from '@foreshore/shared/schemas/search';
import { Box, FormHelperText, OutlinedInput, Paper, Popper } from '@mui/material';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Search } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useId, useState } from 'react';
import { flushSync } from 'react-dom';
import { trpc } from '../api/client.ts';
import { Mono, Truncated } from '../ui/text.tsx';
import { colour, MONO, tone } from '../ui/theme/colours.ts';
import { useDebounced } from '../ui/use-debounced.ts';

interface Props {
  value: string;
  onChange: (query: string) => void;
  /** For Enter. Without it, Enter submits the form that the input stands in. */
  onSubmit?: (query: string) => void;
  label?: string;
  /** For a visible label to point to. */
  inputId?: string;
  /** Offers values from all the user's tenants. */
  isPortfolio?: boolean;
  /** Takes the focus, as in a popover that was opened for it. */
  isFocused?: boolean;
}

const PAUSE_MS = 100;
const CONTEXT_LENGTH = 24;

const OPTION = {
  display: 'flex',
  alignItems: 'center',
  gap: 1.5,
  height: 30,
  px: 1,
  borderRadius: 1,
  cursor: 'pointer',
  whiteSpace: 'nowrap',
  '&:hover, &[aria-selected=true]': { bgcolor: tone('accent').fill },
};

/** `now` is undefined until the reply is for what is typed. `last` keeps the list from flickering meanwhile. */
function useCompletions(query: string, at: number, isPortfolio: boolean): { now?: Completions; last?: Completions } {
  const typed = { query: useDebounced(query, PAUSE_MS), at: useDebounced(at, PAUSE_MS) };
  const procedure = isPortfolio ? trpc.search.portfolioCompletions : trpc.search.completions;
  const { data, isPlaceholderData } = useQuery(procedure.queryOptions(typed, { placeholderData: keepPreviousData }));
  return { last: data, now: typed.query === query && typed.at === at && !isPlaceholderData ? data : undefined };
}

function Problem({ query, problem }: { query: string; problem: NonNullable<Completions['problem']> }): ReactNode {
  const { start, end, message } = problem;
  return (
    <>
      <Mono sx={{ mr: 1, color: colour.muted }}>
        {query.slice(Math.max(0, start - CONTEXT_LENGTH), start)}
        <Box component="mark" sx={{ color: tone('bad').text, bgcolor: tone('bad').fill, textDecoration: 'underline' }}>
          {query.slice(start, end)}
        </Box>
        {query.slice(end, end + CONTEXT_LENGTH)}
      </Mono>
      {message}
    </>
  );
}

/** A line for a query. It offers fields and values while one types, and points at what it cannot read. */
export function QueryInput({
  value,
  onChange,
  onSubmit,
  label = 'Query',
  inputId,
  isPortfolio = false,
  isFocused,
}: Props): ReactNode {
  const id = useId();
  const [input, setInput] = useState<HTMLInputElement | null>(null);
  const [at, setAt] = useState(value.length);
  const [isOpen, setOpen] = useState(false);
  const [highlighted, setHighlighted] = useState<string>();
  const { now, last } = useCompletions(value, at, isPortfolio);
  const options = (isOpen && last?.options) || [];
  const index = options.findIndex(({ text }) => text === highlighted);
  const problem = options.length === 0 && now?.problem;

  function take(text: string): void {
    if (!now) return;
    const after = value.slice(now.end);
    const before = value.slice(0, now.start) + text + (/[: ]$/.test(text) || after ? '' : ' ');
    flushSync(() => onChange(before + after));
    input?.setSelectionRange(before.length, before.length);
    setAt(before.length);
    setHighlighted(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    const isTyping = now && now.start < now.end && key === 'Tab' && !event.shiftKey;
    const chosen = key === 'Enter' || key === 'Tab' ? (options[index] ?? (isTyping && options[0])) : undefined;
    if (chosen) take(chosen.text);
    else if (key === 'ArrowDown' || key === 'ArrowUp') {
      const next = (key === 'ArrowDown' ? index + 1 : Math.max(index, 0) - 1 + options.length) % options.length;
      setOpen(true);
      setHighlighted(options[next]?.text);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: 'nearest' });
    } else if (key === 'Escape' && options.length > 0) {
      event.stopPropagation();
      setOpen(false);
    } else if (key === 'Enter') {
      setOpen(false);
      if (!onSubmit) return;
      onSubmit(value);
    } else return;
    event.preventDefault();
  }

  return (
    <Box sx={{ flex: 1, minWidth: 0 }}>
      <OutlinedInput
        // oxlint-disable-next-line jsx-a11y/no-autofocus -- only where it was opened to be typed in
        autoFocus={isFocused}
        id={inputId}
        fullWidth
        size="small"
        placeholder="service:rdp first_seen:<7d"
        value={value}
        error={Boolean(problem)}
        inputRef={setInput}
        startAdornment={<Search style={{ width: 14, flexShrink: 0, marginRight: 8, opacity: 0.6 }} />}
        onChange={({ target }) => {
          onChange(target.value);
          setAt(target.selectionStart ?? target.value.length);
          setOpen(true);
          setHighlighted(undefined);
        }}
        onBlur={() => setOpen(false)}
        inputProps={{
          role: 'combobox',
          'aria-label': label,
          'aria-autocomplete': 'list',
          'aria-expanded': options.length > 0,
          'aria-controls': options.length > 0 ? id : undefined,
          'aria-activedescendant': index >= 0 ? `${id}-${index}` : undefined,
          'aria-describedby': problem ? `${id}-problem` : undefined,
          'aria-keyshortcuts': '/',
          autoComplete: 'off',
          autoCapitalize: 'none',
          spellCheck: false,
          maxLength: QUERY_LIMITS.length,
          onKeyDown,
          onClick: () => setOpen(true),
          onSelect: () => setAt(input?.selectionStart ?? value.length),
        }}
        sx={{ '& input': { fontFamily: MONO, fontVariantLigatures: 'none' } }}
      />
      {problem && (
        <FormHelperText error id={`${id}-problem`} role="alert" sx={{ mx: 0, overflowWrap: 'anywhere' }}>
          <Problem query={value} problem={problem} />
        </FormHelperText>
      )}
      <Popper
        open={options.length > 0}
        anchorEl={input}
        placement="bottom-start"
        role={undefined}
        sx={{ zIndex: 'tooltip' }}
      >
        <Paper
          id={id}
          // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- a datalist cannot replace a part of the text
          role="listbox"
          aria-label="Suggestions"
          variant="outlined"
          // The input keeps the focus.
          onMouseDown={(event) => event.preventDefault()}
          sx={{ mt: 0.5, p: 0.5, width: 'min(640px, 100vw - 72px)', maxHeight: 310, overflow: 'auto' }}
        >
          {options.map(({ text, description }, place) => (
            <Box
              key={text}
              id={`${id}-${place}`}
              // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- as above
              role="option"
              aria-selected={place === index}
              onClick={() => take(text)}
              sx={OPTION}
            >
              <Mono>{text}</Mono>
              <Truncated sx={{ color: colour.muted, fontSize: 12 }}>{description}</Truncated>
            </Box>
          ))}
        </Paper>
      </Popper>
    </Box>
  );
}
