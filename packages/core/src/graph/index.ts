export { type ReachChange, reassess, reassessAll } from './reassess.ts';
export { isOwn } from './rules.ts';
export { surfaceGraph, traceForward } from './trace-forward.ts';
export { traceBackward } from './trace.ts';
