import { mix, readableOn } from '@foreshore/shared/contrast';
import { createTheme, type PaletteOptions as Palette, type Shadows, type Theme } from '@mui/material';
import { SANS, type Scheme, SCHEMES } from './colours.ts';
import { controls } from './controls.ts';
import { surfaces } from './surfaces.ts';

declare module '@mui/material/styles' {
  interface PaletteOptions {
    app?: Scheme;
  }
}

/** `dark` is the shade under the pointer. It moves towards the text's colour, so a label gains contrast in either theme. */
const filled = (scheme: Scheme, main: string): Palette['primary'] => ({
  main,
  dark: mix(main, scheme.text, 0.25),
  contrastText: scheme.onAccent,
});

const paletteOf = (scheme: Scheme): Palette => ({
  app: scheme,
  primary: filled(scheme, scheme.accent),
  error: filled(scheme, scheme.tones.bad.chart),
  warning: { main: scheme.tones.warning.chart },
  success: { main: scheme.tones.good.chart },
  info: { main: scheme.accent },
  background: { default: scheme.page, paper: scheme.surface },
  text: { primary: scheme.text, secondary: scheme.muted },
  divider: scheme.border,
});

/** A tenant's colour as the accent, shaded as far as it takes to be read. */
function withAccent(scheme: Scheme, chosen: string | null): Scheme {
  if (!chosen) return scheme;
  const accent = readableOn(scheme.subtle, chosen);
  const fill = mix(scheme.surface, accent, 0.13);
  const tones = { ...scheme.tones, accent: { text: readableOn(fill, accent), fill, chart: accent } };
  return { ...scheme, accent, onAccent: readableOn(accent, scheme.onAccent), tones };
}

const heading = (fontSize: number): Record<string, string | number> => ({
  fontSize,
  fontWeight: 600,
  lineHeight: 1.35,
  letterSpacing: '-0.01em',
});

export const themeWith = (accent: string | null): Theme =>
  createTheme({
    cssVariables: { colorSchemeSelector: 'data' },
    colorSchemes: {
      light: { palette: paletteOf(withAccent(SCHEMES.light, accent)) },
      dark: { palette: paletteOf(withAccent(SCHEMES.dark, accent)) },
    },
    shape: { borderRadius: 6 },
    shadows: Array.from({ length: 25 }, () => 'none') as Shadows,
    typography: {
      fontFamily: SANS,
      fontSize: 13,
      h1: heading(19),
      h2: heading(16),
      h3: heading(13.5),
      h4: heading(13),
      h5: heading(13),
      h6: heading(15),
      body1: { fontSize: 13, lineHeight: 1.55 },
      body2: { fontSize: 12.5, lineHeight: 1.5 },
      caption: { fontSize: 12, lineHeight: 1.4 },
      button: { fontSize: 13, fontWeight: 500, textTransform: 'none' },
    },
    components: { ...controls, ...surfaces },
  });
