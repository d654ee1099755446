export { ChoiceFilter, ToggleFilter } from './choice.tsx';
export { DateRangeFilter } from './dates.tsx';
export { FilterChip, FilterPopover } from './filter-chip.tsx';
export { SearchFilter, TextFilter } from './text.tsx';
