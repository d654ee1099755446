export { completeQuery } from './complete.ts';
export { readQuery } from './read.ts';
