export { readEntries } from './entries.ts';
export { importRoots } from './import-roots.ts';
export { type Scope, scopeOf } from './scope.ts';
export { holdsRoot, valuesIn } from './cells.ts';
export { isHeading, isTypeHeading, kindOf } from './headings.ts';
