import type { Rating } from './severity.ts';

export interface Tone {
  text: string;
  fill: string;
  chart: string;
}

/** The same in chips, charts, the graph and reports. */
export const SEVERITY_COLOURS: Record<'light' | 'dark', Record<Rating, Tone>> = {
  light: {
    critical: { text: '#FFFFFF', fill: '#9F1239', chart: '#9F1239' },
    high: { text: '#9A3412', fill: '#FFE8D9', chart: '#E0560F' },
    medium: { text: '#6F5200', fill: '#FDF3C8', chart: '#B08500' },
    low: { text: '#1E4FA3', fill: '#E3EDFD', chart: '#3B7DDD' },
    info: { text: '#475160', fill: '#ECEFF3', chart: '#7B8696' },
  },
  dark: {
    critical: { text: '#FFFFFF', fill: '#BE123C', chart: '#FB4F73' },
    high: { text: '#FFB48A', fill: '#43220F', chart: '#FB923C' },
    medium: { text: '#F5D565', fill: '#383010', chart: '#F2D04B' },
    low: { text: '#9EC2FF', fill: '#152A4A', chart: '#6AA5FA' },
    info: { text: '#B9C1CD', fill: '#282E38', chart: '#8792A2' },
  },
};
