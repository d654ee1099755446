export { type DirectClient, directClient } from './direct.ts';
export type { AppRouter } from './routers/index.ts';
export { type Api, startApi } from './server.ts';
export { startMonitor } from './http/monitoring.ts';
