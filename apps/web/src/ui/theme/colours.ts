import { SEVERITY_COLOURS, type Tone } from '@foreshore/shared/severity-colours';

const light = {
  page: '#F7F8FA',
  surface: '#FFFFFF',
  subtle: '#F3F5F7',
  border: '#E3E6EB',
  strongBorder: '#CBD1DA',
  text: '#161B23',
  muted: '#5A6473',
  accent: '#0B6E87',
  onAccent: '#FFFFFF',
  veil: '#080C1247',
  tones: {
    ...SEVERITY_COLOURS.light,
    accent: { text: '#095C71', fill: '#E4F2F6', chart: '#0B6E87' },
    good: { text: '#166534', fill: '#E1F5E7', chart: '#1A7F43' },
    bad: { text: '#A81E2C', fill: '#FDE9EB', chart: '#C2283A' },
    warning: { text: '#6F5200', fill: '#FDF6DC', chart: '#8F6B00' },
    neutral: { text: '#475160', fill: '#EEF0F4', chart: '#7B8696' },
    kev: { text: '#6425B0', fill: '#F2E9FD', chart: '#7C3AD1' },
  },
};

const dark: typeof light = {
  page: '#0E1116',
  surface: '#151920',
  subtle: '#1B2029',
  border: '#262C37',
  strongBorder: '#3A4250',
  text: '#E7EAEF',
  muted: '#9AA4B3',
  accent: '#55C2DC',
  onAccent: '#06232B',
  veil: '#0000008C',
  tones: {
    ...SEVERITY_COLOURS.dark,
    accent: { text: '#7FD4E8', fill: '#11303A', chart: '#55C2DC' },
    good: { text: '#86E0A5', fill: '#13301F', chart: '#4CC97A' },
    bad: { text: '#FFA3AD', fill: '#3D171D', chart: '#F87686' },
    warning: { text: '#F5D565', fill: '#2E2810', chart: '#F2D04B' },
    neutral: { text: '#B9C1CD', fill: '#242A34', chart: '#8792A2' },
    kev: { text: '#D3B4FC', fill: '#2E1D48', chart: '#B385F5' },
  },
};

/** Plain values, for a canvas. Everything else takes `colour` and `tone`, which follow the theme by themselves. */
export const SCHEMES = { light, dark };
export type Scheme = typeof light;
export type ToneName = keyof Scheme['tones'];

const variable = (name: string): string => `var(--mui-palette-app-${name})`;

export const colour: Omit<Scheme, 'tones'> = {
  page: variable('page'),
  surface: variable('surface'),
  subtle: variable('subtle'),
  border: variable('border'),
  strongBorder: variable('strongBorder'),
  text: variable('text'),
  muted: variable('muted'),
  accent: variable('accent'),
  onAccent: variable('onAccent'),
  veil: variable('veil'),
};

export const tone = (name: ToneName): Tone => ({
  text: variable(`tones-${name}-text`),
  fill: variable(`tones-${name}-fill`),
  chart: variable(`tones-${name}-chart`),
});

export const HAIRLINE = `1px solid ${colour.border}`;
export const SANS = '"Inter Variable", system-ui, sans-serif';
export const MONO = '"JetBrains Mono Variable", ui-monospace, monospace';
