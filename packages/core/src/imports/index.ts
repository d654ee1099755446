export { readEntries } from './entries.ts';
export { importRoots } from './import-roots.ts';
