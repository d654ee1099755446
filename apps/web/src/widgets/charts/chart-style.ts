import { colour, HAIRLINE } from '../../ui/theme/colours.ts';

export const AXIS = { axisLine: false, tickLine: false, tick: { fontSize: 11, fill: colour.muted } };

export const GRID = { vertical: false, stroke: colour.border };

export const TOOLTIP = {
  isAnimationActive: false,
  separator: ': ',
  contentStyle: {
    padding: '6px 10px',
    fontSize: 12,
    border: HAIRLINE,
    borderRadius: 6,
    backgroundColor: colour.surface,
  },
  itemStyle: { padding: 0, color: colour.text },
  labelStyle: { color: colour.muted },
};

export const MARGIN = { top: 8, right: 12, bottom: 0, left: 0 };
