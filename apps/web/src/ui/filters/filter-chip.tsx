import { Box, ButtonBase, Popover } from '@mui/material';
import { ChevronDown, X } from 'lucide-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { Truncated } from '../text.tsx';
import { colour, tone } from '../theme/colours.ts';

interface ChipProps {
  label: string;
  /** What the filter is set to. */
  value?: string;
  isActive?: boolean;
  onClear?: () => void;
}

const PART = {
  height: '100%',
  gap: 0.5,
  font: 'inherit',
  borderRadius: 'inherit',
  '& .lucide': { width: 13, height: 13 },
};

export function FilterChip({
  label,
  value,
  isActive = Boolean(value),
  isToggle,
  onClick,
  onClear,
}: ChipProps & { isToggle?: boolean; onClick?: (event: MouseEvent<HTMLElement>) => void }): ReactNode {
  const isClearable = isActive && onClear;
  return (
    <Box
      data-active={isActive}
      sx={{
        display: 'inline-flex',
        height: 28,
        fontSize: 12.5,
        whiteSpace: 'nowrap',
        borderRadius: 1,
        border: `1px solid ${isActive ? 'transparent' : colour.border}`,
        color: isActive ? tone('accent').text : colour.muted,
        bgcolor: isActive ? tone('accent').fill : undefined,
        '&:hover': { borderColor: colour.strongBorder },
      }}
    >
      <ButtonBase
        onClick={onClick}
        aria-pressed={isToggle ? isActive : undefined}
        sx={{ ...PART, pl: 1, pr: isClearable ? 0.25 : 1 }}
      >
        {value ? `${label}: ` : label}
        {value && <Truncated sx={{ maxWidth: 220, fontWeight: 550 }}>{value}</Truncated>}
        {!isToggle && !isClearable && <ChevronDown />}
      </ButtonBase>
      {isClearable && (
        <ButtonBase aria-label={`Clear ${label}`} onClick={onClear} sx={{ ...PART, px: 0.75 }}>
          <X />
        </ButtonBase>
      )}
    </Box>
  );
}

/** A chip that opens its controls below itself. */
export function FilterPopover({
  children,
  ...chip
}: ChipProps & { children: (close: () => void) => ReactNode }): ReactNode {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const close = (): void => setAnchor(null);
  return (
    <>
      <FilterChip {...chip} onClick={(event) => setAnchor(event.currentTarget)} />
      <Popover
        open={anchor !== null}
        anchorEl={anchor}
        onClose={close}
        anchorOrigin={{ vertical: 'bottom', horizontal: 'left' }}
      >
        {children(close)}
      </Popover>
    </>
  );
}
