export { type RunningDemo, startDemo } from './start.ts';
