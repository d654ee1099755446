/** Most severe first. */
export const RATINGS = ['critical', 'high', 'medium', 'low', 'info'] as const;
export type Rating = (typeof RATINGS)[number];

/** The lowest score of each rating. */
export const RATING_FLOOR: Record<Rating, number> = { critical: 9, high: 7, medium: 4, low: 0.1, info: 0 };

export const ratingOf = (score: number): Rating => RATINGS.find((rating) => score >= RATING_FLOOR[rating]) ?? 'info';
