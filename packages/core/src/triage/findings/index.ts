export { listFindingImports, listFindingSources, removeFindingSource } from './history.ts';
export { importFindings } from './import-file.ts';
export { addTypedFinding, getTypedFinding, replaceTypedFinding, withdrawTypedFinding } from './typed.ts';
