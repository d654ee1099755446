import { CssBaseline, ThemeProvider } from '@mui/material';
import { type ReactNode, useEffect, useMemo } from 'react';
import { useBrand } from '../api/instance.ts';
import { OWN_LOGO } from '../ui/logo.tsx';
import { themeWith } from '../ui/theme/theme.ts';

/** Gives the console the tenant's colour, and the browser's tab its logo. */
export function Branded({ children }: { children: ReactNode }): ReactNode {
  const { color = null, logo = null } = useBrand() ?? {};
  const theme = useMemo(() => themeWith(color), [color]);
  useEffect(() => {
    const icon = document.querySelector('link[rel=icon]');
    icon?.removeAttribute('type');
    icon?.setAttribute('href', logo ?? OWN_LOGO);
  }, [logo]);

  return (
    <ThemeProvider theme={theme} noSsr disableTransitionOnChange>
      <CssBaseline enableColorScheme />
      {children}
    </ThemeProvider>
  );
}
