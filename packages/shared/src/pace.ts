/** Slowest first. */
export const PACES = ['gentle', 'normal', 'fast'] as const;
export type Pace = (typeof PACES)[number];

/** The most that one address is sent in a second. */
export const PACE_LIMITS: Record<Pace, { connections: number; requests: number }> = {
  gentle: { connections: 50, requests: 5 },
  normal: { connections: 1000, requests: 50 },
  fast: { connections: Infinity, requests: Infinity },
};

export const slowerPace = (one: Pace, other: Pace): Pace => (PACES.indexOf(one) < PACES.indexOf(other) ? one : other);
