export { explainActions, listFixActions, loadRisks, risksQuery } from './list.ts';
export { rankActions, type RankedAction, type Risk } from './rank.ts';
