import type { ThemeOptions } from '@mui/material';
import { colour, tone } from './colours.ts';

const focusRing = { outline: `2px solid ${colour.accent}`, outlineOffset: 1 };

export const controls: ThemeOptions['components'] = {
  MuiButtonBase: {
    defaultProps: { disableRipple: true },
    styleOverrides: { root: { '&.Mui-focusVisible': focusRing } },
  },
  MuiButton: {
    defaultProps: { variant: 'outlined', disableElevation: true },
    styleOverrides: {
      root: {
        minHeight: 32,
        minWidth: 0,
        padding: '0 12px',
        whiteSpace: 'nowrap',
        flexShrink: 0,
        variants: [
          { props: { size: 'small' }, style: { minHeight: 28, padding: '0 10px', fontSize: 12.5 } },
          { props: { size: 'large' }, style: { minHeight: 38, fontSize: 13.5 } },
          {
            props: { variant: 'outlined', color: 'primary' },
            style: {
              color: colour.text,
              borderColor: colour.strongBorder,
              backgroundColor: colour.surface,
              '&:hover': { backgroundColor: colour.subtle, borderColor: colour.strongBorder },
            },
          },
        ],
      },
      startIcon: { marginLeft: -2, marginRight: 6 },
      endIcon: { marginLeft: 6 },
    },
  },
  MuiIconButton: { styleOverrides: { root: { borderRadius: 6, padding: 7, color: colour.muted } } },
  MuiLink: {
    defaultProps: { underline: 'hover' },
    styleOverrides: { button: { font: 'inherit', verticalAlign: 'baseline' } },
  },
  MuiTextField: { defaultProps: { size: 'small' } },
  MuiSelect: { defaultProps: { size: 'small' } },
  MuiOutlinedInput: {
    styleOverrides: {
      root: {
        backgroundColor: colour.surface,
        '&.Mui-focused .MuiOutlinedInput-notchedOutline': { borderWidth: 1 },
        '&.Mui-focused': { boxShadow: `0 0 0 3px ${tone('accent').fill}` },
        '&:hover:not(.Mui-focused, .Mui-error) .MuiOutlinedInput-notchedOutline': { borderColor: colour.muted },
      },
      notchedOutline: { borderColor: colour.strongBorder },
      input: { '&::placeholder': { color: colour.muted, opacity: 1 } },
    },
  },
  MuiFormHelperText: { styleOverrides: { root: { marginLeft: 0, marginRight: 0 } } },
  MuiCheckbox: {
    defaultProps: { size: 'small' },
    styleOverrides: { root: { padding: 4, borderRadius: 4, color: colour.strongBorder } },
  },
  MuiRadio: { defaultProps: { size: 'small' }, styleOverrides: { root: { padding: 4 } } },
  MuiFormControlLabel: { styleOverrides: { root: { marginLeft: 0, marginRight: 0, gap: 8 } } },
  MuiSwitch: {
    styleOverrides: {
      root: { width: 30, height: 18, padding: 0, overflow: 'visible' },
      switchBase: {
        padding: 2,
        '&.Mui-checked': { transform: 'translateX(12px)', '& + .MuiSwitch-track': { opacity: 1 } },
        '&.Mui-disabled + .MuiSwitch-track': { opacity: 0.4 },
      },
      thumb: { width: 14, height: 14, color: '#FFFFFF' },
      track: { borderRadius: 9, opacity: 1, backgroundColor: colour.strongBorder },
    },
  },
  MuiToggleButtonGroup: { defaultProps: { size: 'small', exclusive: true } },
  MuiToggleButton: {
    styleOverrides: {
      root: {
        height: 28,
        padding: '0 10px',
        fontSize: 12.5,
        whiteSpace: 'nowrap',
        color: colour.muted,
        backgroundColor: colour.surface,
        borderColor: colour.border,
        '&.Mui-selected, &.Mui-selected:hover': { color: tone('accent').text, backgroundColor: tone('accent').fill },
      },
    },
  },
  MuiTabs: {
    defaultProps: { variant: 'scrollable', scrollButtons: 'auto' },
    styleOverrides: {
      root: { minHeight: 38 },
      list: { gap: 20 },
      scrollButtons: { width: 24, '&.Mui-disabled': { width: 0 } },
    },
  },
  MuiTab: {
    styleOverrides: {
      root: {
        minHeight: 38,
        minWidth: 0,
        padding: 0,
        flexDirection: 'row',
        gap: 6,
        '&:hover, &.Mui-selected': { color: colour.text },
        '&.Mui-focusVisible': { outlineOffset: -2 },
      },
    },
  },
  MuiChip: { defaultProps: { size: 'small' }, styleOverrides: { root: { borderRadius: 4, height: 22, fontSize: 12 } } },
};
