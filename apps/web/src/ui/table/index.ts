export type { Column } from './columns.tsx';
export { DataTable } from './data-table.tsx';
export { type Paging, usePaging } from './paging.tsx';
export { type Selection, targetOf } from './selection.tsx';
