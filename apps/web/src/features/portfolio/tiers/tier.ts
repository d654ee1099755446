import { type Rating, RATINGS } from '@foreshore/shared/severity';
import type { Input, Output } from '../../../api/types.ts';
import { capitalised } from '../../../ui/format.ts';

export type Tier = Output<'tiers', 'change'>;

/** What each card of a tier's page gets. `save` is absent for someone who may only look. */
export interface TierProps {
  tier: Tier;
  save?: (change: Omit<Input<'tiers', 'change'>, 'id'>) => Promise<unknown>;
}

export const ratingAndUp = (rating: Rating): string =>
  rating === 'critical' ? 'Critical' : `${capitalised(rating)} and up`;

export const RATING_FLOORS = Object.fromEntries(RATINGS.map((rating) => [rating, ratingAndUp(rating)]));
