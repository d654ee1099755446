export * from './feeds/commands.ts';
export { startWorker, type Worker } from './worker.ts';
