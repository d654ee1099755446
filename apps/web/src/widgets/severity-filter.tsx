import { RATINGS } from '@foreshore/shared/severity';
import type { ReactNode } from 'react';
import { ChoiceFilter } from '../ui/filters/index.ts';
import { capitalised } from '../ui/format.ts';

const OPTIONS = RATINGS.map((rating): [string, string] => [rating, capitalised(rating)]);

export const SeverityFilter = (): ReactNode => (
  <ChoiceFilter isMultiple name="rating" label="Severity" options={OPTIONS} />
);
