import { useColorScheme } from '@mui/material';
import { type Scheme, SCHEMES } from './colours.ts';

/** The current theme's plain colours, for drawing on a canvas. */
export const useScheme = (): Scheme => SCHEMES[useColorScheme().colorScheme ?? 'light'];
