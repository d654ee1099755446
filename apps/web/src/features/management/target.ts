import type { Selection } from '../../ui/table/index.ts';

/** What a bulk call takes: the ticked rows, or the list's filter once all that match are selected. */
export const targetOf = <Filter>(selection: Selection, filter: Filter): { ids?: string[]; filter?: Filter } =>
  selection.isAllMatching ? { filter } : { ids: selection.ids };
