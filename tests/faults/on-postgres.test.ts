import { describe } from 'vitest';
import { testFaults } from './matrix.ts';

describe('with the queues on Postgres', () => {
  testFaults('postgres');
});
