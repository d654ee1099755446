export { type LocalPostgres, startLocalPostgres, startScratchPostgres } from './cluster.ts';
