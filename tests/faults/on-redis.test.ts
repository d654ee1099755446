import { describe } from 'vitest';
import { hasRedis } from '../support/redis.ts';
import { testFaults } from './matrix.ts';

describe.runIf(hasRedis)('with the queues on Redis', () => {
  testFaults('redis');
});
