export { type LocalPostgres, runningLocalPostgres, startLocalPostgres, startScratchPostgres } from './cluster.ts';
