export { openCatalogue, type ScanningParts } from './catalogue.ts';
export { searchLookalikes } from './lookalikes/search.ts';
