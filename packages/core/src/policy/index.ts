export { getDefaultPolicy, getPolicy, policyOf } from './read.ts';
