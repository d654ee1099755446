export { type ReachChange, reassess, reassessAll } from './reassess.ts';
export { traceBackward } from './trace.ts';
