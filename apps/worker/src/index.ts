export * from './feeds/commands.ts';
export { withBrowser } from './probes/discovery/screenshots/browser.ts';
export { startWorker, type Worker } from './worker.ts';
