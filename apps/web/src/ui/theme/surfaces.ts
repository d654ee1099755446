import type { ThemeOptions } from '@mui/material';
import { colour, HAIRLINE, tone, type ToneName } from './colours.ts';
import { PHONE } from './phone.ts';

const ALERT_TONES = { info: 'accent', success: 'good', warning: 'warning', error: 'bad' } satisfies Record<
  string,
  ToneName
>;

const floating = { border: `1px solid ${colour.strongBorder}`, borderRadius: 8 };

export const surfaces: ThemeOptions['components'] = {
  MuiCssBaseline: {
    styleOverrides: {
      '*': { scrollbarWidth: 'thin', scrollbarColor: `${colour.strongBorder} transparent` },
      'td.MuiTableCell-alignRight, time, output': { fontVariantNumeric: 'tabular-nums' },
      ':focus-visible': { outline: `2px solid ${colour.accent}`, outlineOffset: 1 },
      '[tabindex="-1"]:not(tr, li, button, a):focus-visible': { outline: 'none' },
      '.lucide': { width: 16, height: 16, flexShrink: 0, strokeWidth: 1.75 },
      '@media (prefers-reduced-motion: reduce)': { '*': { transitionDuration: '0s !important' } },
    },
  },
  MuiPaper: {
    defaultProps: { elevation: 0 },
    styleOverrides: { root: { backgroundImage: 'none' }, outlined: { borderRadius: 8 } },
  },
  MuiPopover: {
    defaultProps: { transitionDuration: 80 },
    styleOverrides: { paper: { ...floating, marginTop: 4, maxHeight: 400 } },
  },
  MuiAutocomplete: { defaultProps: { size: 'small' }, styleOverrides: { paper: { ...floating, marginTop: 4 } } },
  MuiMenu: { styleOverrides: { list: { padding: 4, minWidth: 180 } } },
  MuiMenuItem: {
    styleOverrides: {
      root: { gap: 8, borderRadius: 4, padding: '6px 8px', '&.Mui-focusVisible': { outline: 'none' } },
    },
  },
  MuiListSubheader: { styleOverrides: { root: { fontSize: 12, lineHeight: '28px', padding: '0 8px' } } },
  MuiDialog: {
    defaultProps: { fullWidth: true, maxWidth: 'sm', transitionDuration: 120 },
    styleOverrides: {
      paper: { ...floating, borderRadius: 10, [PHONE]: { margin: 8, width: '100%', maxHeight: 'calc(100% - 16px)' } },
      backdrop: { backgroundColor: colour.veil },
    },
  },
  MuiDialogTitle: { styleOverrides: { root: { padding: '18px 20px 10px' } } },
  MuiDialogContent: { styleOverrides: { root: { padding: '10px 20px 20px' } } },
  MuiDialogActions: {
    styleOverrides: { root: { flexWrap: 'wrap', rowGap: 8, padding: '12px 20px', borderTop: HAIRLINE } },
  },
  MuiTooltip: {
    defaultProps: { disableInteractive: true, enterDelay: 300 },
    styleOverrides: { tooltip: { fontSize: 12, fontWeight: 400, color: colour.surface, backgroundColor: colour.text } },
  },
  MuiAlert: {
    styleOverrides: {
      root: {
        padding: '2px 12px',
        fontSize: 13,
        variants: Object.entries(ALERT_TONES).map(([severity, name]) => ({
          props: ({ ownerState }) => ownerState.severity === severity,
          style: { color: tone(name).text, backgroundColor: tone(name).fill },
        })),
      },
      icon: { fontSize: 18, marginRight: 10, paddingTop: 9 },
      message: { overflowWrap: 'anywhere', '& .MuiLink-root': { color: 'inherit', textDecoration: 'underline' } },
      action: { alignItems: 'center', paddingTop: 0, marginRight: -4 },
    },
  },
  MuiAlertTitle: { styleOverrides: { root: { margin: 0, fontWeight: 600 } } },
  MuiAccordion: { defaultProps: { disableGutters: true, variant: 'outlined' } },
  MuiLinearProgress: { styleOverrides: { root: { borderRadius: 2, backgroundColor: colour.border } } },
  MuiTableCell: {
    styleOverrides: {
      root: { height: 40, padding: '0 12px', fontSize: 13, borderBottom: HAIRLINE },
      head: { height: 34, fontSize: 12, fontWeight: 500, color: colour.muted, backgroundColor: colour.subtle },
    },
  },
  MuiTableSortLabel: {
    styleOverrides: {
      root: { verticalAlign: 'baseline', alignItems: 'baseline' },
      icon: { fontSize: 14, alignSelf: 'center' },
    },
  },
};
