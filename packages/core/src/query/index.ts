export { completeQuery } from './complete.ts';
export { requireKnownChecks } from './known-checks.ts';
export { readQuery } from './read.ts';
