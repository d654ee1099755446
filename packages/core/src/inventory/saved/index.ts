export { READY_QUERIES } from './library.ts';
export { addQuery, changeQuery, copyQueries, type Powers, removeQuery } from './manage.ts';
export { previewQuery } from './preview.ts';
export { getQuery, listQueries } from './read.ts';
export { tendQueries } from './rounds.ts';
export { checkTerms } from './terms.ts';
export { listViews, removeView, saveView } from './views.ts';
