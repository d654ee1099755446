/** A key for `sx`. On a phone the sidebar is a menu, a table's rows are cards, and what stood side by side wraps. */
export const PHONE = '@media (max-width: 640px)';

export const NOT_ON_PHONE = { [PHONE]: { display: 'none' } } as const;

export const ONLY_ON_PHONE = { display: 'none', [PHONE]: { display: 'inline-flex' } } as const;

/** The space at the sides of a page or a drawer. */
export const GUTTERS = { px: 3, [PHONE]: { px: 1.5 } } as const;
