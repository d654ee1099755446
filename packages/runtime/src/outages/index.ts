export { createOutageClock, type OutageClock } from './clock.ts';
export { isOutage, requireDescriptors } from './signs.ts';
